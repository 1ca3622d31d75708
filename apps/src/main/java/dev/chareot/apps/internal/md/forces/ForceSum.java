package dev.chareot.apps.internal.md.forces;

import dev.chareot.apps.internal.md.system.Range;
import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.TypeTag;
import java.util.Arrays;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * Forces in 64-bit fixed point, whose sum does not depend on the order of its parts. That is what
 * makes a trajectory the same under any mapping.
 */
@TypeTag("md.force-sum")
@SuppressWarnings("EnumOrdinal") // A flat array is what travels.
public final class ForceSum implements Forces {
  /** Beyond this a force is cut down, which leaves room to add 500 such parts, in kcal/mol/Å. */
  public static final float MAX_FORCE = 1e9f;

  public static final float UNITS_PER_FORCE = 0x1p24f;

  private static final int RANGES = Range.values().length;

  @MemberTag(1)
  private final int atoms;

  /** For each range, three components for each atom; null until that range is used. */
  @MemberTag(2)
  private final long[] @Nullable [] ranges = new long[RANGES][];

  @MemberTag(3)
  private final Tally tally = new Tally();

  /** Where this goes when it is spent; a copy made by a move has nowhere. */
  private final transient @Nullable Queue<ForceSum> spares;

  ForceSum(int atoms, @Nullable Queue<ForceSum> spares) {
    this.atoms = atoms;
    this.spares = spares;
  }

  @Override
  public ForceSum emptySum() {
    return new ForceSum(atoms, spares);
  }

  /** Gives this up for a later step to use, so that steps allocate next to nothing. */
  public void recycle() {
    if (spares != null) {
      for (long[] components : ranges) {
        if (components != null) {
          Arrays.fill(components, 0);
        }
      }
      tally.clear();
      spares.add(this);
    }
  }

  /** A range's array, for adding forces that the caller has checked against {@link #MAX_FORCE}. */
  public long[] components(Range range) {
    return components(range.ordinal());
  }

  private long[] components(int range) {
    long[] components = ranges[range];
    if (components == null) {
      components = new long[3 * atoms];
      ranges[range] = components;
    }
    return components;
  }

  /** Adds one atom's force. One that is too large keeps its direction, for the minimiser. */
  public void add(long[] components, int slot, double x, double y, double z) {
    double scale = UNITS_PER_FORCE;
    double size = Math.abs(x) + Math.abs(y) + Math.abs(z);
    if (!(size < MAX_FORCE)) {
      tally.markOverflow(size);
      scale *= MAX_FORCE / size;
    }
    components[3 * slot] += (long) (x * scale);
    components[3 * slot + 1] += (long) (y * scale);
    components[3 * slot + 2] += (long) (z * scale);
  }

  /** Adds a multiple of a range's forces to an array. */
  public void addTo(double[] forces, Range range, int weight) {
    long[] components = ranges[range.ordinal()];
    if (components != null && weight != 0) {
      double scale = weight / (double) UNITS_PER_FORCE;
      for (int i = 0; i < components.length; i++) {
        forces[i] += scale * components[i];
      }
    }
  }

  public Tally tally() {
    return tally;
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
    sum.tally.add(tally);
  }
}
