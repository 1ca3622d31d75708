package dev.chareot.apps.internal.md.forces;

import dev.chareot.runtime.JvmLocal;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One JVM's long-lived copies of the patches in other JVMs: NAMD's proxy patches. Each step's
 * positions are deserialized into a new object, so without a proxy the data derived from them, such
 * as clusters, would be rebuilt in every step.
 *
 * <p>Overwriting a proxy is safe, because a patch advances only when all its readers have answered.
 */
@JvmLocal
public final class ProxyPatches {
  private final List<ProxyPatch> byPatch;

  private static final class ProxyPatch {
    private @Nullable PatchPositions copy;
    private int step;

    synchronized PatchPositions update(int newStep, PatchPositions arrived) {
      if (copy == null || copy.firstStep() != arrived.firstStep()) {
        copy =
            new PatchPositions(
                arrived.patch(), arrived.firstStep(), arrived.ids(), arrived.positions().clone());

      } else if (step != newStep) {
        System.arraycopy(arrived.positions(), 0, copy.positions(), 0, copy.positions().length);
      }
      step = newStep;
      copy.setCellScale(arrived.cellScale());
      return copy;
    }
  }

  public ProxyPatches(int patches) {
    byPatch = Stream.generate(ProxyPatch::new).limit(patches).toList();
  }

  /** Returns the patch's own object if it is in this JVM, and otherwise its updated proxy. */
  public PatchPositions of(int step, PatchPositions snapshot) {
    return snapshot.isOriginal() ? snapshot : byPatch.get(snapshot.patch()).update(step, snapshot);
  }
}
