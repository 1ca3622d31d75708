package dev.chareot.apps.internal.md.forces;

import dev.chareot.runtime.JvmLocal;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One JVM's lasting copies of the patches that are elsewhere: NAMD's proxy patches. Each step's
 * positions arrive in a new snapshot, and what has been derived from the last would be lost with
 * it.
 *
 * <p>A copy can be written over, because a patch moves on only when all its readers have answered.
 */
@JvmLocal
public final class Mirrors {
  private final List<Mirror> byPatch;

  private static final class Mirror {
    private @Nullable Snapshot copy;
    private int step;

    synchronized Snapshot update(int newStep, Snapshot arrived) {
      if (copy == null || copy.firstStep() != arrived.firstStep()) {
        copy =
            new Snapshot(
                arrived.patch(), arrived.firstStep(), arrived.ids(), arrived.positions().clone());
      } else if (step != newStep) {
        System.arraycopy(arrived.positions(), 0, copy.positions(), 0, copy.positions().length);
      }
      step = newStep;
      copy.setStretch(arrived.stretch());
      return copy;
    }
  }

  public Mirrors(int patches) {
    byPatch = Stream.generate(Mirror::new).limit(patches).toList();
  }

  /** The snapshot itself, unless it has been deserialized. */
  public Snapshot of(int step, Snapshot snapshot) {
    return snapshot.isLasting() ? snapshot : byPatch.get(snapshot.patch()).update(step, snapshot);
  }
}
