package dev.chareot.apps.internal.md.decomposition;

import dev.chareot.apps.internal.md.system.VectorMath;
import java.util.Arrays;

/**
 * Sorts a patch's atoms by recursive bisection, so that each cluster of consecutive atoms is
 * compact in space. So is each group of as many clusters as a cluster has atoms.
 */
public final class ClusterOrder {
  private final double[] positions;
  private final int width;
  private final int[] slots;

  /** The coordinate of each atom in {@link #slots} along the axis that is being cut. */
  private final double[] keys;

  private ClusterOrder(AtomSet atoms, int width) {
    this.positions = atoms.positions();
    this.width = width;
    this.slots = new int[atoms.count()];
    this.keys = new double[atoms.count()];
    Arrays.setAll(slots, slot -> slot);
  }

  public static AtomSet sort(AtomSet atoms, int width) {
    ClusterOrder order = new ClusterOrder(atoms, width);
    order.bisect(0, atoms.count());
    return atoms.select(order.slots);
  }

  private void bisect(int from, int to) {
    if (to - from <= width) {
      pairUp(from, to);
      return;
    }
    int axis = longestSide(from, to);
    for (int i = from; i < to; i++) {
      keys[i] = positions[3 * slots[i] + axis];
    }
    int unit = to - from > width * width ? width * width : width;
    int middle = from + (to - from + unit - 1) / unit / 2 * unit;
    partition(from, to, middle);
    bisect(from, middle);
    bisect(middle, to);
  }

  /** The axis along which the atoms vary most. */
  private int longestSide(int from, int to) {
    int longest = 0;
    double most = 0;
    for (int axis = 0; axis < 3; axis++) {
      double sum = 0;
      double squares = 0;
      for (int i = from; i < to; i++) {
        double position = positions[3 * slots[i] + axis];
        sum += position;
        squares += position * position;
      }
      double spread = squares - sum * sum / (to - from);
      if (spread > most) {
        most = spread;
        longest = axis;
      }
    }
    return longest;
  }

  /** Quickselect: reorders a range so that no key before {@code middle} exceeds a key after it. */
  private void partition(int from, int to, int middle) {
    int low = from;
    int high = to - 1;
    while (low < high) {
      double pivot = keys[middle];
      int i = low;
      int j = high;
      while (i <= j) {
        while (keys[i] < pivot) {
          i++;
        }
        while (keys[j] > pivot) {
          j--;
        }
        if (i <= j) {
          swap(i++, j--);
        }
      }
      low = j < middle ? i : low;
      high = middle < i ? j : high;
    }
  }

  /**
   * Follows each atom with its nearest unpaired neighbour, because the kernel takes atoms two at a
   * time.
   */
  private void pairUp(int from, int to) {
    for (int first = from; first + 2 < to; first += 2) {
      int nearest = first + 1;
      double least = Double.MAX_VALUE;
      for (int i = first + 1; i < to; i++) {
        double squared =
            VectorMath.dotOfDifferences(positions, positions, 3 * slots[first], 3 * slots[i]);
        if (squared < least) {
          least = squared;
          nearest = i;
        }
      }
      swap(first + 1, nearest);
    }
  }

  private void swap(int i, int j) {
    int slot = slots[i];
    slots[i] = slots[j];
    slots[j] = slot;
    double key = keys[i];
    keys[i] = keys[j];
    keys[j] = key;
  }
}
