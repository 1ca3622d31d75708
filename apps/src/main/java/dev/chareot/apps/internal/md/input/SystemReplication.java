package dev.chareot.apps.internal.md.input;

import dev.chareot.apps.internal.md.input.structure.PsfStructure;
import dev.chareot.apps.internal.md.input.text.InputLine;
import dev.chareot.apps.internal.md.system.LonePairs;
import dev.chareot.apps.internal.md.system.PeriodicCell;
import dev.chareot.apps.internal.md.system.PmeSettings;
import dev.chareot.apps.internal.md.system.VectorMath;
import dev.chareot.runtime.BadInputException;
import dev.chareot.runtime.Shape;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Replicates a periodic system into a larger cell. Copy 0 stays in place, and copies are numbered
 * with direction a fastest.
 */
public record SystemReplication(Shape copies) {
  public static final SystemReplication NONE = new SystemReplication(Shape.of(1, 1, 1));

  private static final int MAX_ATOMS = 20_000_000;

  /** Parses {@code AxBxC}. */
  public static SystemReplication parse(String text) {
    InputLine line = new InputLine("--replicate " + text, 0, text);
    String[] words = text.split("[xX]", -1);
    if (words.length != 3) {
      throw line.refuse("expected three counts, such as 2x2x1");
    }
    int[] counts =
        Arrays.stream(words)
            .mapToInt(word -> line.integer(word, "a count", 1, MAX_ATOMS))
            .toArray();
    if ((double) counts[0] * counts[1] * counts[2] > MAX_ATOMS) {
      throw line.refuse("that is more than the limit of " + MAX_ATOMS + " atoms");
    }
    return new SystemReplication(Shape.of(counts));
  }

  int count() {
    return copies.size();
  }

  int along(int index) {
    return copies.extent(index);
  }

  BadInputException refuse(String cause) {
    return new BadInputException("--replicate " + copies + ": " + cause);
  }

  PeriodicCell cell(PeriodicCell unit) {
    double[] basis = new double[9];
    double[] origin = unit.origin();
    for (int index = 0; index < 3; index++) {
      if (along(index) > 1 && !unit.periodic(index)) {
        throw refuse("the system is not periodic along cellBasisVector" + (index + 1));
      }
      System.arraycopy(VectorMath.scaled(unit.vector(index), along(index)), 0, basis, 3 * index, 3);
      origin = VectorMath.plus(origin, (along(index) - 1) / 2.0, unit.vector(index));
    }
    return new PeriodicCell(basis, origin);
  }

  /** Scales the grid, so that its spacing stays the same. */
  PmeSettings pme(PmeSettings unit) {
    int[] grid = new int[3];
    Arrays.setAll(grid, index -> unit.grid()[index] * along(index));
    return new PmeSettings(unit.tolerance(), unit.order(), grid);
  }

  /** Repeats per-atom values, such as velocities, for every copy. */
  double[] repeated(double[] unit) {
    double[] all = new double[unit.length * count()];
    Arrays.setAll(all, at -> unit[at % unit.length]);
    return all;
  }

  double[] positions(double[] unit, PeriodicCell cell) {
    double[] all = repeated(unit);
    for (int copy = 1; copy < count(); copy++) {
      int[] place = copies.coordinatesOf(copy);
      double[] shift = new double[3];
      for (int index = 0; index < 3; index++) {
        shift = VectorMath.plus(shift, place[index], cell.vector(index));
      }
      for (int at = 0; at < unit.length; at++) {
        all[copy * unit.length + at] += shift[at % 3];
      }
    }
    return all;
  }

  PsfStructure structure(PsfStructure unit, double[] positions, PeriodicCell cell) {
    if (count() == 1) {
      return unit;
    }
    if ((long) count() * unit.atoms().size() > MAX_ATOMS) {
      throw refuse("that is more than the limit of " + MAX_ATOMS + " atoms");
    }
    return new PsfStructure(
        unit.source(),
        Collections.nCopies(count(), unit.atoms()).stream().flatMap(List::stream).toList(),
        terms(unit.bonds(), 2, positions, cell),
        terms(unit.angles(), 3, positions, cell),
        terms(unit.dihedrals(), 4, positions, cell),
        terms(unit.impropers(), 4, positions, cell),
        terms(unit.crossTerms(), 8, positions, cell),
        terms(unit.excludedPairs(), 2, positions, cell),
        lonePairs(unit.lonePairs(), positions, cell));
  }

  private LonePairs lonePairs(LonePairs unit, double[] positions, PeriodicCell cell) {
    int[] atoms = terms(unit.atoms(), LonePairs.ARITY, positions, cell);
    return new LonePairs(
        IntStream.range(0, count() * unit.count())
            .map(number -> atoms[LonePairs.ARITY * number])
            .toArray(),
        atoms,
        Collections.nCopies(count(), unit.geometry()).stream().flatMap(List::stream).toList());
  }

  /**
   * Replicates bonded terms. A term that crosses a face of the cell takes its far atoms from the
   * next copy.
   */
  int[] terms(int[] unit, int arity, double[] positions, PeriodicCell cell) {
    double[][] reciprocal = {cell.reciprocal(0), cell.reciprocal(1), cell.reciprocal(2)};
    int[][] places =
        IntStream.range(0, count()).mapToObj(copies::coordinatesOf).toArray(int[][]::new);
    int[] all = new int[Math.multiplyExact(unit.length, count())];
    int[] crossed = new int[3];
    int[] place = new int[3];
    for (int at = 0; at < unit.length; at++) {
      double[] apart =
          VectorMath.plus(
              VectorMath.at(positions, unit[at - at % arity]),
              -1,
              VectorMath.at(positions, unit[at]));
      Arrays.setAll(crossed, index -> (int) Math.rint(VectorMath.dot(reciprocal[index], apart)));
      for (int copy = 0; copy < places.length; copy++) {
        for (int index = 0; index < 3; index++) {
          place[index] = Math.floorMod(places[copy][index] + crossed[index], along(index));
        }
        all[copy * unit.length + at] = copies.indexOf(place) * (positions.length / 3) + unit[at];
      }
    }
    return all;
  }
}
