package dev.chareot.apps.internal.md.forces;

import dev.chareot.apps.internal.md.system.Lattice;
import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.NoCopy;
import dev.chareot.runtime.TypeTag;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A patch's atoms at one step. The arrays are the patch's own: it changes them only once the forces
 * have come back, which proves that every compute has finished reading.
 */
@TypeTag("md.patch-positions")
@NoCopy
public final class Snapshot {
  @MemberTag(1)
  private final int patch;

  @MemberTag(2)
  private final int firstStep;

  @MemberTag(3)
  private final int[] ids;

  @MemberTag(4)
  private final double[] positions;

  @MemberTag(5)
  private double[] stretch = Lattice.UNSTRETCHED;

  private final transient boolean lasting;
  private transient @Nullable List<Object> derived;
  private transient @Nullable Queue<ForceSum> spareSums;

  /**
   * Wraps a patch's atoms.
   *
   * @param firstStep the step since which the patch has had these atoms in this order
   */
  public Snapshot(int patch, int firstStep, int[] ids, double[] positions) {
    this.patch = patch;
    this.firstStep = firstStep;
    this.ids = ids;
    this.positions = positions;
    this.lasting = true;
  }

  /** False for a deserialized copy, which serves one step. */
  boolean isLasting() {
    return lasting;
  }

  public int patch() {
    return patch;
  }

  public int firstStep() {
    return firstStep;
  }

  public int count() {
    return ids.length;
  }

  public int[] ids() {
    return ids;
  }

  public double[] positions() {
    return positions;
  }

  /** The cell's size over its first size, along x, y and z. The array never changes. */
  public double[] stretch() {
    return stretch;
  }

  /** Follows the cell, when the patch changes the positions. */
  public void setStretch(double[] stretch) {
    this.stretch = stretch;
  }

  /** A sum of no forces on these atoms. */
  public synchronized ForceSum emptySum() {
    if (spareSums == null) {
      spareSums = new ConcurrentLinkedQueue<>();
    }
    ForceSum spare = spareSums.poll();
    return spare != null ? spare : new ForceSum(count(), spareSums);
  }

  /** Some work's own form of these atoms, which is made once in each JVM and never travels. */
  public synchronized <T> T derived(Class<T> type, Function<Snapshot, T> derive) {
    if (derived == null) {
      derived = new ArrayList<>();
    }
    for (int i = 0; i < derived.size(); i++) {
      if (type.isInstance(derived.get(i))) {
        return type.cast(derived.get(i));
      }
    }
    T made = derive.apply(this);
    derived.add(made);
    return made;
  }
}
