package dev.chareot.balancers.internal.topo.lattice;

import dev.chareot.balancers.internal.topo.cost.TopologyShape;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * A way to cut a lattice into equal blocks and lay them on a machine. Each axis of the lattice
 * counts through its digits as a reflected Gray code, so that the next block is always one step of
 * one digit away.
 *
 * @param digits those of one axis of the machine lie together, shortest stride first
 */
public record LatticeFold(ChareLattice lattice, TopologyShape shape, List<MixedRadixDigit> digits) {
  /** The cost of the cuts across one axis, for each unit of traffic through a cross-section. */
  double cost(int axis) {
    double steps = 0;
    double wrapCost = 0;
    for (MixedRadixDigit digit : digitsOf(axis)) {
      steps = steps * digit.radix() + (digit.radix() - 1) * digit.step();
      wrapCost = digit.wrapCost(shape) + (digit.radix() % 2 == 1 ? wrapCost : 0);
    }
    return lattice.wraps()[axis] ? steps + wrapCost : steps;
  }

  /** Whether each step between blocks is one hop or none. */
  public boolean hasOnlySingleHops() {
    return digits.stream().allMatch(digit -> digit.step() <= 1);
  }

  /** Each chare's processor. */
  public int[] mapping() {
    int[][] values = new int[digits.size()][];
    for (int axis = 0; axis < lattice.axes(); axis++) {
      fillValues(axis, values);
    }
    int[] mapping = new int[lattice.places()[0].length];
    Arrays.setAll(mapping, chare -> processor(chare, values));
    return mapping;
  }

  /** An axis's digits, the fastest first: the cheapest, and last the one that closes a ring. */
  private List<MixedRadixDigit> digitsOf(int axis) {
    return digits.stream()
        .filter(digit -> digit.latticeAxis() == axis)
        .sorted(
            Comparator.comparingDouble(MixedRadixDigit::step)
                .thenComparingDouble(d -> -d.wrapCost(shape)))
        .toList();
  }

  /** For each digit of an axis, its value at each cell along the axis. */
  private void fillValues(int axis, int[][] values) {
    List<MixedRadixDigit> digitsOf = digitsOf(axis);
    int size = lattice.sizes()[axis];
    int cellsPerValue =
        size / digitsOf.stream().mapToInt(MixedRadixDigit::radix).reduce(1, (a, b) -> a * b);
    for (MixedRadixDigit digit : digitsOf) {
      int[] ofCells = new int[size];
      for (int cell = 0; cell < size; cell++) {
        int count = cell / cellsPerValue;
        int value = count % digit.radix();
        ofCells[cell] = count / digit.radix() % 2 == 0 ? value : digit.radix() - 1 - value;
      }
      values[digits.indexOf(digit)] = ofCells;
      cellsPerValue *= digit.radix();
    }
  }

  /** A chare's processor. The digits of a machine's axis form a reflected Gray code too. */
  private int processor(int chare, int[][] values) {
    int processor = 0;
    int place = 0;
    for (int i = 0; i < digits.size(); i++) {
      MixedRadixDigit digit = digits.get(i);
      int value = values[i][(int) lattice.places()[digit.latticeAxis()][chare]];
      place = value * digit.stride() + (value % 2 == 0 ? place : digit.stride() - 1 - place);
      if (i + 1 == digits.size() || digits.get(i + 1).machineAxis() != digit.machineAxis()) {
        processor += place * shape.strides()[digit.machineAxis()];
        place = 0;
      }
    }
    return processor;
  }
}
