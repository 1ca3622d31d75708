package dev.chareot.apps.internal.md.constraints;

import dev.chareot.apps.internal.md.bonded.HarmonicAngles;
import dev.chareot.apps.internal.md.bonded.HarmonicBonds;
import dev.chareot.apps.internal.md.system.BondedTerms;
import dev.chareot.apps.internal.md.system.ExternalConstraints;
import dev.chareot.apps.internal.md.system.MolecularSystem;
import dev.chareot.apps.internal.md.system.RigidBondSettings;
import dev.chareot.runtime.BadInputException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The constrained distances of a system, and the bonded terms that are still evaluated.
 *
 * @param length for each hydrogen, its distance from its heavy atom; 0 if that is not constrained
 * @param partner for a hydrogen of rigid water, the other one; otherwise {@link #NONE}
 * @param span for a hydrogen of rigid water, its distance from the other one
 * @param flexible the bonded terms, without those whose energy the constraints keep at zero
 * @param amongFixed the terms left out of {@code flexible} whose atoms are all fixed. Such atoms
 *     keep the distances that they were given, so these terms have energy after all.
 */
public record RigidGroups(
    RigidBondSettings settings,
    int[] leader,
    double[] length,
    int[] partner,
    double[] span,
    List<BondedTerms> flexible,
    List<BondedTerms> amongFixed) {

  static final int NONE = -1;

  private static final double MIN_OXYGEN_MASS = 10;
  private static final double MAX_OXYGEN_MASS = 18.5;

  public static RigidGroups find(MolecularSystem system, RigidBondSettings settings) {
    int atoms = system.atoms().count();
    int[] partner = new int[atoms];
    Arrays.fill(partner, NONE);
    RigidGroups groups =
        new RigidGroups(
            settings,
            system.groupLeader(),
            new double[atoms],
            partner,
            new double[atoms],
            new ArrayList<>(system.bonded()),
            new ArrayList<>());
    if (settings.scope() != RigidBondSettings.Scope.NONE) {
      groups.pairWaterHydrogens(system);
      groups.flexible.replaceAll(
          terms ->
              terms instanceof HarmonicBonds bonds
                  ? groups.constrain(bonds, system.externalConstraints())
                  : terms);
      groups.flexible.replaceAll(
          terms ->
              terms instanceof HarmonicAngles angles
                  ? groups.constrain(angles, system.externalConstraints())
                  : terms);
      groups.requireWaterShapes();
    }
    return groups;
  }

  /**
   * Pairs up the hydrogens of each water, which is an oxygen with two hydrogens and no other bond.
   */
  private void pairWaterHydrogens(MolecularSystem system) {
    int[] bondCount = new int[leader.length];
    for (BondedTerms terms : system.bonded()) {
      if (terms instanceof HarmonicBonds) {
        Arrays.stream(terms.atoms()).forEach(atom -> bondCount[atom]++);
      }
    }
    int[] firstHydrogen = partner.clone();
    for (int atom = 0; atom < leader.length; atom++) {
      int heavy = leader[atom];
      double mass = system.atoms().mass()[heavy];
      if (heavy == atom
          || system.atoms().mass()[atom] == 0
          || bondCount[heavy] != 2
          || mass < MIN_OXYGEN_MASS
          || mass > MAX_OXYGEN_MASS) {
        continue;
      }
      if (firstHydrogen[heavy] == NONE) {
        firstHydrogen[heavy] = atom;
      } else {
        partner[atom] = firstHydrogen[heavy];
        partner[firstHydrogen[heavy]] = atom;
      }
    }
  }

  private HarmonicBonds constrain(HarmonicBonds bonds, ExternalConstraints externalConstraints) {
    int[] atoms = bonds.atoms();
    IntStream.Builder kept = IntStream.builder();
    for (int bond = 0; bond < bonds.count(); bond++) {
      int first = atoms[2 * bond];
      int second = atoms[2 * bond + 1];
      double rest = bonds.potentials()[bond].equilibrium();
      if (partner[first] == second) {
        setSpan(first, rest);
      } else if (isConstrainedTo(first, second)) {
        length[first] = rest;
      } else if (isConstrainedTo(second, first)) {
        length[second] = rest;
      } else {
        kept.add(bond);
      }
    }
    int[] numbers = kept.build().toArray();
    amongFixed.add(bonds.only(constrainedAndFixed(bonds, numbers, externalConstraints)));
    return bonds.only(numbers);
  }

  private boolean isConstrainedTo(int hydrogen, int heavy) {
    return leader[hydrogen] == heavy
        && (settings.scope() == RigidBondSettings.Scope.ALL || partner[hydrogen] != NONE);
  }

  private HarmonicAngles constrain(HarmonicAngles angles, ExternalConstraints externalConstraints) {
    IntStream.Builder kept = IntStream.builder();
    for (int angle = 0; angle < angles.count(); angle++) {
      int first = angles.atoms()[3 * angle];
      int last = angles.atoms()[3 * angle + 2];
      if (partner[first] == last) {
        double cos = StrictMath.cos(angles.potentials()[angle].angle().equilibrium());
        double a = length[first];
        double b = length[last];
        setSpan(first, Math.sqrt(a * a + b * b - 2 * a * b * cos));
      } else if (partner[first] == NONE && partner[last] == NONE) {
        kept.add(angle);
      }
    }
    int[] numbers = kept.build().toArray();
    amongFixed.add(angles.only(constrainedAndFixed(angles, numbers, externalConstraints)));
    return angles.only(numbers);
  }

  private static int[] constrainedAndFixed(
      BondedTerms terms, int[] flexible, ExternalConstraints externalConstraints) {
    return IntStream.range(0, terms.count())
        .filter(
            term ->
                externalConstraints.fixesAll(terms, term)
                    && Arrays.binarySearch(flexible, term) < 0)
        .toArray();
  }

  private void setSpan(int hydrogen, double distance) {
    span[hydrogen] = distance;
    span[partner[hydrogen]] = distance;
  }

  private void requireWaterShapes() {
    for (int atom = 0; atom < leader.length; atom++) {
      if (partner[atom] != NONE && span[atom] == 0) {
        throw new BadInputException(
            "rigidBonds needs the shape of the water at atom %d, but the structure gives it no angle"
                .formatted(leader[atom] + 1));
      }
    }
  }

  /** The distance to which two atoms are constrained, or 0 if they are not. */
  public double distance(int first, int second) {
    if (partner[first] == second) {
      return span[first];
    }
    if (leader[first] == second) {
      return length[first];
    }
    return leader[second] == first ? length[second] : 0;
  }

  public boolean any() {
    return settings.scope() != RigidBondSettings.Scope.NONE;
  }

  /**
   * The number of constraints that remove a degree of freedom. One between two fixed atoms does
   * not.
   */
  public long count(BitSet fixed) {
    long count = 0;
    for (int atom = 0; atom < leader.length; atom++) {
      if (length[atom] > 0 && !(fixed.get(atom) && fixed.get(leader[atom]))) {
        count++;
      }
      if (partner[atom] > atom && !(fixed.get(atom) && fixed.get(partner[atom]))) {
        count++;
      }
    }
    return count;
  }
}
