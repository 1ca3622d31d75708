package dev.chareot.apps.internal.md.forces;

import dev.chareot.apps.internal.md.system.CellLattice;
import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.NoCopy;
import dev.chareot.runtime.TypeTag;
import java.util.Arrays;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The atoms and positions that a patch sends to its computes. The arrays are the patch's own, not
 * copies. The patch changes them only once the forces have come back, which proves that every
 * compute has finished reading.
 */
@TypeTag("md.patch-positions")
@NoCopy
public final class PatchPositions {
  @MemberTag(1)
  private final int patch;

  @MemberTag(2)
  private final int firstStep;

  @MemberTag(3)
  private final int[] ids;

  @MemberTag(4)
  private final double[] positions;

  @MemberTag(5)
  private double[] cellScale = CellLattice.UNSCALED;

  private final transient boolean original;

  /** Is replaced, never changed, so that the many computes that read it need no lock. */
  private transient volatile Object @Nullable [] derived;

  private transient @Nullable Queue<ForceSum> sumPool;

  /**
   * Wraps a patch's atoms.
   *
   * @param firstStep the step since which the patch has had these atoms in this order
   */
  public PatchPositions(int patch, int firstStep, int[] ids, double[] positions) {
    this.patch = patch;
    this.firstStep = firstStep;
    this.ids = ids;
    this.positions = positions;
    this.original = true;
  }

  /** Whether this is the patch's own object. A deserialized copy serves only one step. */
  boolean isOriginal() {
    return original;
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

  /**
   * The cell's size divided by its initial size, along x, y and z. The array is never written to.
   */
  public double[] cellScale() {
    return cellScale;
  }

  /** Records the cell's new scale. The patch calls this whenever it changes the positions. */
  public void setCellScale(double[] cellScale) {
    this.cellScale = cellScale;
  }

  /** A sum of zero forces on these atoms, taken from the pool if possible. */
  public synchronized ForceSum emptySum() {
    if (sumPool == null) {
      sumPool = new ConcurrentLinkedQueue<>();
    }
    ForceSum spare = sumPool.poll();
    return spare != null ? spare : new ForceSum(count(), sumPool);
  }

  /**
   * Caches data that is derived from these atoms, by its class. It is made once in each JVM and is
   * never serialized.
   */
  public <T> T derived(Class<T> type, Function<PatchPositions, T> derive) {
    T known = findDerived(type);
    return known != null ? known : addDerived(type, derive);
  }

  private <T> @Nullable T findDerived(Class<T> type) {
    Object[] known = derived;
    for (int i = 0; known != null && i < known.length; i++) {
      if (type.isInstance(known[i])) {
        return type.cast(known[i]);
      }
    }
    return null;
  }

  private synchronized <T> T addDerived(Class<T> type, Function<PatchPositions, T> derive) {
    T made = findDerived(type);
    if (made == null) {
      made = derive.apply(this);
      Object[] known = derived;
      Object[] longer = known == null ? new Object[1] : Arrays.copyOf(known, known.length + 1);
      longer[longer.length - 1] = made;
      derived = longer;
    }
    return made;
  }
}
