package dev.chareot.apps.internal.md.output;

import dev.chareot.apps.internal.md.bonded.HarmonicBonds;
import dev.chareot.apps.internal.md.system.BondedTerms;
import dev.chareot.apps.internal.md.system.DisjointSets;
import dev.chareot.apps.internal.md.system.MolecularSystem;
import dev.chareot.apps.internal.md.system.PeriodicCell;
import dev.chareot.apps.internal.md.system.SystemState;
import dev.chareot.apps.internal.md.system.VectorMath;
import dev.chareot.runtime.Shape;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Moves whole molecules by cell vectors, so that their centres are in the cell. */
public final class MoleculeWrapper {
  private static final int WATER_ATOMS = 3;

  /**
   * The range of a water's mass, in amu. It covers heavy water, and leaves out other molecules with
   * one heavy atom and two hydrogens.
   */
  private static final double MIN_WATER_MASS = 17.5;

  private static final double MAX_WATER_MASS = 22.5;
  private static final Shape NEIGHBOURS = Shape.of(3, 3, 3);

  /**
   * Which molecules are moved.
   *
   * @param nearest whether they go to the image nearest the origin, instead of into the
   *     parallelepiped
   */
  public record Rule(boolean all, boolean water, boolean nearest) {}

  private final boolean nearest;
  private final List<int[]> molecules;

  MoleculeWrapper(Rule rule, MolecularSystem system) {
    this.nearest = rule.nearest();
    this.molecules =
        rule.all() || rule.water()
            ? molecules(system).filter(atoms -> rule.all() || isWater(atoms, system)).toList()
            : List.of();
  }

  /** A copy of the positions, wrapped. */
  double[] positions(SystemState state) {
    PeriodicCell cell = state.cell();
    double[][] reciprocal = {cell.reciprocal(0), cell.reciprocal(1), cell.reciprocal(2)};
    double[] wrapped = state.positions().clone();
    for (int[] atoms : molecules) {
      double[] centre = VectorMath.scaled(cell.origin(), -1);
      for (int atom : atoms) {
        centre = VectorMath.plus(centre, 1.0 / atoms.length, VectorMath.at(wrapped, atom));
      }
      double[] shift = new double[3];
      for (int index = 0; index < 3; index++) {
        shift =
            VectorMath.plus(
                shift, -Math.rint(VectorMath.dot(reciprocal[index], centre)), cell.vector(index));
      }
      move(wrapped, atoms, nearest ? nearestShift(centre, shift, cell) : shift);
    }
    return wrapped;
  }

  private static void move(double[] positions, int[] atoms, double[] shift) {
    for (int atom : atoms) {
      for (int axis = 0; axis < 3; axis++) {
        positions[3 * atom + axis] += shift[axis];
      }
    }
  }

  private static double[] nearestShift(double[] centre, double[] intoCell, PeriodicCell cell) {
    double[] best = intoCell;
    for (int neighbour = 0; neighbour < NEIGHBOURS.size(); neighbour++) {
      int[] place = NEIGHBOURS.coordinatesOf(neighbour);
      double[] shift = intoCell;
      for (int index = 0; index < 3; index++) {
        shift = VectorMath.plus(shift, place[index] - 1, cell.vector(index));
      }
      if (VectorMath.norm(VectorMath.plus(centre, 1, shift))
          < VectorMath.norm(VectorMath.plus(centre, 1, best))) {
        best = shift;
      }
    }
    return best;
  }

  private static boolean isWater(int[] atoms, MolecularSystem system) {
    int[] leader = system.groupLeader();
    double mass = Arrays.stream(atoms).mapToDouble(atom -> system.atoms().mass()[atom]).sum();
    return Arrays.stream(atoms).filter(atom -> system.atoms().mass()[atom] > 0).count()
            == WATER_ATOMS
        && Arrays.stream(atoms).allMatch(atom -> leader[atom] == leader[atoms[0]])
        && mass > MIN_WATER_MASS
        && mass < MAX_WATER_MASS;
  }

  /** The atoms of each molecule, found by union-find over the bonds. */
  private static Stream<int[]> molecules(MolecularSystem system) {
    DisjointSets molecules = new DisjointSets(system.atoms().count());
    Stream.concat(
            system.bonded().stream()
                .filter(HarmonicBonds.class::isInstance)
                .map(BondedTerms::atoms),
            Stream.of(system.lonePairs().parentBonds()))
        .forEach(
            pairs -> {
              for (int at = 0; at < pairs.length; at += 2) {
                molecules.join(pairs[at], pairs[at + 1]);
              }
            });
    return IntStream.range(0, system.atoms().count())
        .boxed()
        .collect(Collectors.groupingBy(molecules::root))
        .values()
        .stream()
        .map(atoms -> atoms.stream().mapToInt(Integer::intValue).toArray());
  }
}
