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
   * Puts near atoms next to each other, because the kernel takes them two at a time. Each atom
   * takes its nearest unpaired neighbour, and then pairs change partners if that shortens them.
   */
  private void pairUp(int from, int to) {
    for (int first = from; first + 2 < to; first += 2) {
      int nearest = first + 1;
      double least = Double.MAX_VALUE;
      for (int i = first + 1; i < to; i++) {
        double squared = squared(first, i);
        if (squared < least) {
          least = squared;
          nearest = i;
        }
      }
      swap(first + 1, nearest);
    }
    for (int first = from; first + 3 < to; first += 2) {
      for (int second = first + 2; second + 1 < to; second += 2) {
        shorten(first, second);
      }
    }
  }

  private void shorten(int first, int second) {
    double now = distance(first, first + 1) + distance(second, second + 1);
    double parallel = distance(first, second) + distance(first + 1, second + 1);
    double crossed = distance(first, second + 1) + distance(first + 1, second);
    if (parallel < now || crossed < now) {
      swap(first + 1, parallel < crossed ? second : second + 1);
    }
  }

  private double distance(int i, int j) {
    return Math.sqrt(squared(i, j));
  }

  private double squared(int i, int j) {
    return VectorMath.dotOfDifferences(positions, positions, 3 * slots[i], 3 * slots[j]);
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
