package dev.chareot.apps.internal.md.bonded;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.chareot.apps.internal.md.system.BondedTerms;
import dev.chareot.apps.internal.md.system.EnergyTerm;
import dev.chareot.apps.internal.md.system.PeriodicCell;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import org.junit.jupiter.api.Test;

class BondedTermsTest {
  private static final int ATOMS = 5;
  private static final int[] TORSION = {0, 1, 2, 3};
  private static final double STEP = 1e-6;
  private static final CmapSurface MAP = tabulatedSurface();
  private static final List<BondedTerms> KINDS =
      List.of(
          new HarmonicBonds(
              new int[] {0, 1, 3, 2},
              new HarmonicPotential[] {
                new HarmonicPotential(30, 1.2), new HarmonicPotential(5, 2)
              }),
          new HarmonicAngles(
              new int[] {0, 1, 2, 4, 3, 2},
              new AnglePotential[] {
                new AnglePotential(new HarmonicPotential(50, 1.9), HarmonicPotential.NONE),
                new AnglePotential(
                    new HarmonicPotential(35, Math.PI), new HarmonicPotential(20, 2.1))
              }),
          periodic(
              CosinePotential.of(1.5, 1, 0.7),
              CosinePotential.of(-2, 2, Math.PI),
              CosinePotential.of(0.3, 6, -1)),
          new HarmonicTorsions(
              EnergyTerm.IMPROPER,
              TORSION,
              new HarmonicPotential[] {new HarmonicPotential(20, 2.5)}),
          new CmapCrossTerms(new int[] {0, 1, 2, 3, 1, 2, 3, 4}, new CmapSurface[] {MAP}));

  @Property(seed = "1", tries = 200)
  void forcesAreMinusTheGradientOfTheEnergy(@ForAll long seed) {
    double[] positions = chain(seed);
    for (BondedTerms terms : KINDS) {
      double[] forces = evaluate(terms, positions).forces();
      for (int at = 0; at < positions.length; at++) {
        double slope =
            (energyMoved(terms, positions, at, STEP) - energyMoved(terms, positions, at, -STEP))
                / (2 * STEP);
        assertThat(forces[at])
            .as("%s, coordinate %d", terms.getClass().getSimpleName(), at)
            .isCloseTo(-slope, within(1e-5 * (1 + Math.abs(slope))));
      }
    }
  }

  @Property(seed = "2", tries = 50)
  void movingAtomsByWholeCellsChangesNothing(@ForAll long seed) {
    PeriodicCell cell = PeriodicCell.rectangular(new double[] {15, 0, 20}, new double[3]);
    double[] positions = chain(seed);
    BondedReference whole = BondedReference.of(KINDS, PeriodicCell.open(), positions);
    Random random = new Random(seed);
    for (int at = 0; at < positions.length; at++) {
      positions[at] += cell.length()[at % 3] * (random.nextInt(5) - 2);
    }

    BondedReference scattered = BondedReference.of(KINDS, cell, positions);

    assertThat(scattered.total()).isCloseTo(whole.total(), within(1e-8));
    assertThat(scattered.forces()).containsExactly(whole.forces(), within(1e-6));
  }

  @Property(seed = "3", tries = 200)
  void torsionsFollowTheirFormulasWithIupacsSign(
      @ForAll @DoubleRange(min = -3, max = 3) double phi) {
    double[] positions = {1, 0, 0, 0, 0, 0, 0, 0, 1.5, Math.cos(phi), Math.sin(phi), 1.5};
    BondedTerms cosines = periodic(CosinePotential.of(2, 1, 0.5), CosinePotential.of(3, 4, -1));
    BondedTerms spring =
        new HarmonicTorsions(
            EnergyTerm.IMPROPER, TORSION, new HarmonicPotential[] {new HarmonicPotential(7, 3)});
    double twist = Math.IEEEremainder(phi - 3, 2 * Math.PI);

    assertThat(evaluate(cosines, positions).energies().get(EnergyTerm.DIHEDRAL))
        .isCloseTo(2 * (1 + Math.cos(phi - 0.5)) + 3 * (1 + Math.cos(4 * phi + 1)), within(1e-12));
    assertThat(evaluate(spring, positions).energies().get(EnergyTerm.IMPROPER))
        .isCloseTo(7 * twist * twist, within(1e-11));
  }

  @Test
  void anglesRoundTheCircleAreAccurate() {
    for (double angle = -Math.PI; angle <= Math.PI; angle += 1e-3) {
      assertThat(FastAtan2.angle(Math.sin(angle), Math.cos(angle))).isCloseTo(angle, within(1e-14));
    }
  }

  @Test
  void aCorrectionMapFollowsTheSurfaceItSamplesUpToItsEdges() {
    double[] angles = {-Math.PI, -2.2, 0.1, 3.1, Math.PI};
    for (double phi : angles) {
      for (double psi : angles) {
        assertThat(MAP.energy(phi, psi, new double[2])).isCloseTo(surface(phi, psi), within(5e-4));
      }
    }
  }

  @Test
  void collinearAndCoincidentAtomsFeelBoundedForces() {
    for (double spacing : new double[] {0, 1, 1.37}) {
      double[] positions = new double[3 * ATOMS];
      Arrays.setAll(positions, at -> spacing * Math.floorDiv(at, 3) * (0.1 + 0.3 * (at % 3)));

      BondedReference result = BondedReference.of(KINDS, PeriodicCell.open(), positions);

      assertThat(result.total()).isFinite();
      assertThat(Arrays.stream(result.forces())).allMatch(force -> Math.abs(force) < 1e3);
    }
  }

  private static BondedTerms periodic(CosinePotential... series) {
    return new PeriodicTorsions(EnergyTerm.DIHEDRAL, TORSION, new CosinePotential[][] {series});
  }

  private static double surface(double phi, double psi) {
    return Math.cos(phi + 0.4) + Math.sin(2 * psi) + Math.cos(phi - psi);
  }

  private static CmapSurface tabulatedSurface() {
    int size = 24;
    double step = 2 * Math.PI / size;
    double[] energies = new double[size * size];
    Arrays.setAll(
        energies,
        at -> surface(Math.floorDiv(at, size) * step - Math.PI, at % size * step - Math.PI));
    return CmapSurface.through(size, energies);
  }

  private static double[] chain(long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    double[] positions = new double[3 * ATOMS];
    for (int at = 3; at < positions.length; at++) {
      positions[at] = positions[at - 3] + random.nextDouble(-1.5, 1.5);
    }
    return positions;
  }

  private static BondedReference evaluate(BondedTerms terms, double[] positions) {
    return BondedReference.of(List.of(terms), PeriodicCell.open(), positions);
  }

  private static double energyMoved(BondedTerms terms, double[] positions, int at, double by) {
    double[] moved = positions.clone();
    moved[at] += by;
    return evaluate(terms, moved).total();
  }
}
