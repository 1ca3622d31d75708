package dev.chareot.apps.internal.md.forces;

import dev.chareot.apps.internal.md.system.ForceRange;
import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.TypeTag;
import java.util.Arrays;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * A sum of the forces on one patch, in 64-bit fixed point. Integer addition does not depend on the
 * order of its terms, so the trajectory is the same under any mapping.
 */
@TypeTag("md.force-sum")
@SuppressWarnings("EnumOrdinal") // Ranges index a flat array, which is cheap to send.
public final class ForceSum implements PatchForces {
  /**
   * Larger forces, in kcal/mol/Å, are clamped to this, which leaves room to add 500 of them without
   * overflow.
   */
  public static final float MAX_FORCE = 1e9f;

  public static final float UNITS_PER_FORCE = 0x1p24f;

  private static final int RANGES = ForceRange.values().length;

  @MemberTag(1)
  private final int atoms;

  /** The forces of each range, in the order of {@link #indexOf}; null until that range is used. */
  @MemberTag(2)
  private final long[] @Nullable [] ranges = new long[RANGES][];

  @MemberTag(3)
  private final EnergySum energySum = new EnergySum();

  /** The pool that {@link #recycle} returns this sum to; null in a deserialized copy. */
  private final transient @Nullable Queue<ForceSum> pool;

  ForceSum(int atoms, @Nullable Queue<ForceSum> pool) {
    this.atoms = atoms;
    this.pool = pool;
  }

  @Override
  public ForceSum emptySum() {
    return new ForceSum(atoms, pool);
  }

  /** Clears this sum and returns it to its pool, so that steps allocate almost nothing. */
  public void recycle() {
    if (pool != null) {
      for (long[] components : ranges) {
        if (components != null) {
          Arrays.fill(components, 0);
        }
      }
      energySum.clear();
      pool.add(this);
    }
  }

  /**
   * A range's fixed-point array. A caller that adds to it directly must first check its forces
   * against {@link #MAX_FORCE}.
   */
  public long[] components(ForceRange range) {
    return components(range.ordinal());
  }

  /**
   * Where a component of an atom's force is in a range's array. Each axis has its even slots and
   * then its odd ones, which is how a vector of floats falls apart into two of longs.
   */
  public int indexOf(int slot, int axis) {
    return axis * atoms + (slot & 1) * ((atoms + 1) >> 1) + (slot >> 1);
  }

  private long[] components(int range) {
    long[] components = ranges[range];
    if (components == null) {
      components = new long[3 * atoms];
      ranges[range] = components;
    }
    return components;
  }

  /**
   * Adds one atom's force. A force that is too large is clamped but keeps its direction, which the
   * minimiser needs.
   */
  public void add(long[] components, int slot, double x, double y, double z) {
    double scale = UNITS_PER_FORCE;
    double size = Math.abs(x) + Math.abs(y) + Math.abs(z);
    if (!(size < MAX_FORCE)) {
      energySum.markOverflow(size);
      scale *= MAX_FORCE / size;
    }
    int at = indexOf(slot, 0);
    components[at] += (long) (x * scale);
    components[at + atoms] += (long) (y * scale);
    components[at + 2 * atoms] += (long) (z * scale);
  }

  /** Adds a multiple of a range's forces to an array of three components for each atom. */
  public void addTo(double[] forces, ForceRange range, int weight) {
    long[] components = ranges[range.ordinal()];
    if (components != null && weight != 0) {
      double scale = weight / (double) UNITS_PER_FORCE;
      for (int slot = 0; slot < atoms; slot++) {
        int at = indexOf(slot, 0);
        forces[3 * slot] += scale * components[at];
        forces[3 * slot + 1] += scale * components[at + atoms];
        forces[3 * slot + 2] += scale * components[at + 2 * atoms];
      }
    }
  }

  public EnergySum energySum() {
    return energySum;
  }

  @Override
  public void addTo(ForceSum sum) {
    for (int range = 0; range < RANGES; range++) {
      long[] components = ranges[range];
      if (components != null) {
        long[] target = sum.components(range);
        for (int i = 0; i < components.length; i++) {
          target[i] += components[i];
        }
      }
    }
    sum.energySum.add(energySum);
  }
}
