package dev.chareot.balancers.internal.graph;

import java.util.Arrays;

/** Each chare's coordinates, if any, end to end in one array. */
public final class CoordinateTable {
  private int[] starts;
  private int[] lengths;
  private double[] values;
  private int used;

  /** Starts a table in which no chare has coordinates. */
  public CoordinateTable(int chares) {
    starts = new int[chares];
    lengths = new int[chares];
    values = new double[0];
  }

  /** A copy that later changes to {@code other} do not reach. */
  public CoordinateTable(CoordinateTable other) {
    starts = other.starts.clone();
    lengths = other.lengths.clone();
    values = Arrays.copyOf(other.values, other.used);
    used = other.used;
  }

  /** Makes room for so many chares. */
  public void resize(int chares) {
    starts = Arrays.copyOf(starts, chares);
    lengths = Arrays.copyOf(lengths, chares);
  }

  /** Gives a chare its coordinates. */
  public void set(int chare, double[] coordinates) {
    if (used + coordinates.length > values.length) {
      values = Arrays.copyOf(values, used + used / 2 + coordinates.length);
    }
    starts[chare] = used;
    lengths[chare] = coordinates.length;
    System.arraycopy(coordinates, 0, values, used, coordinates.length);
    used += coordinates.length;
  }

  /** A new array of a chare's coordinates. */
  public double[] get(int chare) {
    return Arrays.copyOfRange(values, starts[chare], starts[chare] + lengths[chare]);
  }
}
