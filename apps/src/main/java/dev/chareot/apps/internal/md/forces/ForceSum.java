package dev.chareot.apps.internal.md.forces;

import java.util.Arrays;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * Forces in 64-bit fixed point, whose sum does not depend on the order of its parts. That is what
 * makes a trajectory the same under any mapping.
 */
public final class ForceSum implements Forces {
  /** Beyond this a force is refused, which leaves room to add 500 such parts, in kcal/mol/Å. */
  public static final float MAX_FORCE = 1e9f;

  private static final float UNITS_PER_FORCE = 0x1p24f;

  private final long[] components;
  private Tally tally = new Tally();

  /** Where this goes when it is spent; a copy made by a move has nowhere. */
  private final transient @Nullable Queue<ForceSum> spares;

  ForceSum(int atoms, @Nullable Queue<ForceSum> spares) {
    this.components = new long[3 * atoms];
    this.spares = spares;
  }

  @Override
  public ForceSum emptySum() {
    return new ForceSum(components.length / 3, spares);
  }

  /** Gives this up for a later step to use, so that steps allocate next to nothing. */
  public void recycle() {
    if (spares != null) {
      Arrays.fill(components, 0);
      tally = new Tally();
      spares.add(this);
    }
  }

  /** Adds a force that the caller has checked against {@link #MAX_FORCE}. */
  public void addChecked(int slot, float x, float y, float z) {
    components[3 * slot] += (long) (x * UNITS_PER_FORCE);
    components[3 * slot + 1] += (long) (y * UNITS_PER_FORCE);
    components[3 * slot + 2] += (long) (z * UNITS_PER_FORCE);
  }

  /** Adds the force whose x is at a place in an array. */
  public void add(int slot, double[] forces, int place) {
    for (int axis = 0; axis < 3; axis++) {
      double force = forces[place + axis];
      if (!(Math.abs(force) < MAX_FORCE)) {
        tally.markOverflow();
      }
      components[3 * slot + axis] += (long) (force * UNITS_PER_FORCE);
    }
  }

  /** One component, counted three to an atom. */
  public double component(int place) {
    return components[place] * (1.0 / UNITS_PER_FORCE);
  }

  public Tally tally() {
    return tally;
  }

  @Override
  public void addTo(ForceSum sum) {
    for (int i = 0; i < components.length; i++) {
      sum.components[i] += components[i];
    }
    sum.tally.add(tally);
  }
}
