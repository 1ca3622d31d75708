package dev.chareot.apps.internal.md.constraints;

import dev.chareot.apps.internal.md.bonded.Angles;
import dev.chareot.apps.internal.md.bonded.Bonds;
import dev.chareot.apps.internal.md.system.Anchors;
import dev.chareot.apps.internal.md.system.BondedTerms;
import dev.chareot.apps.internal.md.system.MolecularSystem;
import dev.chareot.apps.internal.md.system.RigidBonds;
import dev.chareot.runtime.BadInputException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Which distances are held, and the bonded terms that are left.
 *
 * @param length for each hydrogen, its distance from its heavy atom; 0 if that is free
 * @param partner for a hydrogen of rigid water, the other one; otherwise {@link #NONE}
 * @param span for a hydrogen of rigid water, its distance from the other one
 * @param flexible the bonded terms, without those whose energy rigidity keeps at zero
 * @param amongFixed the terms left out of {@code flexible} whose atoms are all fixed. Such atoms
 *     keep the distances that they were given, so these terms have energy after all.
 */
public record RigidGroups(
    RigidBonds settings,
    int[] leader,
    double[] length,
    int[] partner,
    double[] span,
    List<BondedTerms> flexible,
    List<BondedTerms> amongFixed) {

  static final int NONE = -1;

  private static final double MIN_OXYGEN_MASS = 10;
  private static final double MAX_OXYGEN_MASS = 18.5;

  public static RigidGroups find(MolecularSystem system, RigidBonds settings) {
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
    if (settings.scope() != RigidBonds.Scope.NONE) {
      groups.pairWaterHydrogens(system);
      groups.flexible.replaceAll(
          terms -> terms instanceof Bonds bonds ? groups.hold(bonds, system.anchors()) : terms);
      groups.flexible.replaceAll(
          terms -> terms instanceof Angles angles ? groups.hold(angles, system.anchors()) : terms);
      groups.requireWaterShapes();
    }
    return groups;
  }

  /** Water is an oxygen with two hydrogens, and no other bond. */
  private void pairWaterHydrogens(MolecularSystem system) {
    int[] bondCount = new int[leader.length];
    for (BondedTerms terms : system.bonded()) {
      if (terms instanceof Bonds) {
        Arrays.stream(terms.atoms()).forEach(atom -> bondCount[atom]++);
      }
    }
    int[] firstHydrogen = partner.clone();
    for (int atom = 0; atom < leader.length; atom++) {
      int heavy = leader[atom];
      double mass = system.atoms().mass()[heavy];
      if (heavy == atom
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

  private Bonds hold(Bonds bonds, Anchors anchors) {
    int[] atoms = bonds.atoms();
    IntStream.Builder kept = IntStream.builder();
    for (int bond = 0; bond < bonds.count(); bond++) {
      int first = atoms[2 * bond];
      int second = atoms[2 * bond + 1];
      double rest = bonds.springs()[bond].rest();
      if (partner[first] == second) {
        setSpan(first, rest);
      } else if (isHeldTo(first, second)) {
        length[first] = rest;
      } else if (isHeldTo(second, first)) {
        length[second] = rest;
      } else {
        kept.add(bond);
      }
    }
    int[] numbers = kept.build().toArray();
    amongFixed.add(bonds.only(heldAndFixed(bonds, numbers, anchors)));
    return bonds.only(numbers);
  }

  private boolean isHeldTo(int hydrogen, int heavy) {
    return leader[hydrogen] == heavy
        && (settings.scope() == RigidBonds.Scope.ALL || partner[hydrogen] != NONE);
  }

  private Angles hold(Angles angles, Anchors anchors) {
    IntStream.Builder kept = IntStream.builder();
    for (int angle = 0; angle < angles.count(); angle++) {
      int first = angles.atoms()[3 * angle];
      int last = angles.atoms()[3 * angle + 2];
      if (partner[first] == last) {
        double cos = StrictMath.cos(angles.bends()[angle].angle().rest());
        double a = length[first];
        double b = length[last];
        setSpan(first, Math.sqrt(a * a + b * b - 2 * a * b * cos));
      } else if (partner[first] == NONE && partner[last] == NONE) {
        kept.add(angle);
      }
    }
    int[] numbers = kept.build().toArray();
    amongFixed.add(angles.only(heldAndFixed(angles, numbers, anchors)));
    return angles.only(numbers);
  }

  private static int[] heldAndFixed(BondedTerms terms, int[] flexible, Anchors anchors) {
    return IntStream.range(0, terms.count())
        .filter(term -> anchors.fixesAll(terms, term) && Arrays.binarySearch(flexible, term) < 0)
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

  /** The distance at which two atoms are held; 0 if they are not. */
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
    return settings.scope() != RigidBonds.Scope.NONE;
  }

  /** The number of held distances that take a degree of freedom, given the atoms that are fixed. */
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
