package dev.chareot.apps.internal.md;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.chareot.apps.internal.md.output.StepEnergies;
import dev.chareot.apps.internal.md.system.ExternalConstraints;
import dev.chareot.apps.internal.md.system.PeriodicCell;
import dev.chareot.apps.internal.md.system.PositionRestraints;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.DoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Forces and pressures against finite differences of the energy that the simulation reports. */
class DerivativesTest {
  /** The pressure has the velocities of half a step away, which so short a step leaves at rest. */
  private static final String AN_INSTANT = "timestep=0.0001";

  private static final double BAR = 6.95e4;

  /** At the usual tolerance, a pair that crosses the cutoff makes a step in the energy. */
  private static final String SMOOTH = "PMETolerance=1e-9";

  /**
   * With much less strain, the rounding of the single-precision PME grid would show in the slope.
   */
  private static final double STRAIN = 1e-3;

  @TempDir static Path folder;

  @BeforeAll
  static void addLonePairs() throws IOException {
    MdRun.copySampleTo(folder);
    LonePairSample.addTo(folder);
  }

  /** The bonded terms are left out of most, where they would drown the term in question. */
  static Stream<Named<SampleSimulation>> terms() {
    SampleSimulation plain =
        SampleSimulation.of(SampleSimulation.SKEWED_CELL, "temperature=0", AN_INSTANT);
    return Stream.of(
        Named.of("bonded terms", plain),
        Named.of("switched energy", unbonded("dielectric=1e9")),
        Named.of("switched force", unbonded("dielectric=1e9", "vdwForceSwitching=on")),
        Named.of("shifted electrostatics", unbonded("1-4scaling=0.4")),
        Named.of("PME", unbonded(SampleSimulation.PME, SMOOTH, "1-4scaling=0.4")),
        Named.of("PME of an odd order", unbonded(SampleSimulation.PME, SMOOTH, "PMEInterpOrder=5")),
        Named.of("restraints and a wall", restrained(unbonded("dielectric=1e9"))),
        Named.of(
            "lone pairs",
            restrained(
                unbondedFrom(
                    folder.resolve("sample.namd"),
                    SampleSimulation.PME,
                    SMOOTH,
                    "1-4scaling=0.4"))));
  }

  private static SampleSimulation unbonded(Object... overrides) {
    return unbondedFrom(MdRun.sample(), overrides);
  }

  private static SampleSimulation unbondedFrom(Path config, Object... overrides) {
    List<Object> all = new ArrayList<>(List.of(overrides));
    all.addAll(List.of(SampleSimulation.SKEWED_CELL, "temperature=0", AN_INSTANT));
    SampleSimulation sample = SampleSimulation.from(config, all.toArray());
    return sample.with(List.of(), sample.system().cell(), ExternalConstraints.none());
  }

  private static SampleSimulation restrained(SampleSimulation sample) {
    ExternalConstraints all = sample.everyExternalConstraint();
    return sample.constrained(
        new ExternalConstraints(new int[0], true, all.restraints(), all.walls(), List.of(), null));
  }

  @ParameterizedTest
  @MethodSource("terms")
  void forcesAreTheSlopeOfTheEnergy(SampleSimulation sample) {
    double[] forces = sample.evaluate().firstForces().get(0);
    double size = Math.sqrt(Arrays.stream(forces).map(force -> force * force).sum());
    SplittableRandom random = new SplittableRandom(5);
    for (int attempt = 0; attempt < 3; attempt++) {
      double[] direction = random.doubles(forces.length, -1, 1).toArray();
      double work =
          IntStream.range(0, forces.length).mapToDouble(i -> forces[i] * direction[i]).sum();

      double slope = slope(move -> moved(sample, direction, move), 2e-3);

      assertThat(-slope).isCloseTo(work, within(2e-3 + 3e-4 * size));
    }
  }

  @ParameterizedTest
  @MethodSource("terms")
  void thePressureAtRestIsTheSlopeOfTheEnergyByVolume(SampleSimulation sample) {
    StepEnergies line = sample.evaluate().first();
    int[] alone = IntStream.range(0, sample.system().atoms().count()).toArray();

    double ofAtoms = slopeByStrain(sample, alone);
    double ofGroups = slopeByStrain(sample, sample.system().groupLeader());

    assertThat(3 * line.pressure() * line.volume() / BAR)
        .isCloseTo(-ofAtoms, within(0.02 + 1e-4 * Math.abs(ofAtoms)));
    assertThat(3 * line.groupPressure() * line.volume() / BAR)
        .isCloseTo(-ofGroups, within(0.02 + 1e-4 * Math.abs(ofGroups)));
  }

  /** A rigid molecule's atoms press as its centre does, once the bonds' forces are counted. */
  @Test
  void rigidBondsBringTheAtomsPressureToThatOfTheGroups() {
    SampleSimulation sample = SampleSimulation.of(SampleSimulation.SKEWED_CELL, "rigidBonds=all");
    int[] leader = sample.system().groupLeader();
    // The two pressures differ by the bending of a methyl group, so only rigid groups are left
    // free.
    int[] floppy =
        IntStream.range(0, leader.length).filter(atom -> !isWater(sample, leader[atom])).toArray();

    StepEnergies line =
        sample
            .constrained(
                new ExternalConstraints(
                    floppy, true, PositionRestraints.none(), List.of(), List.of(), null))
            .evaluate()
            .first();

    assertThat(line.kinetic()).isGreaterThan(3);
    assertThat(line.pressure()).isCloseTo(line.groupPressure(), within(1e-3));
  }

  private static boolean isWater(SampleSimulation sample, int heavy) {
    long size = Arrays.stream(sample.system().groupLeader()).filter(each -> each == heavy).count();
    return size == 3 && sample.system().atoms().mass()[heavy] > 15;
  }

  /** Richardson's extrapolation takes out the error that so long a step would leave. */
  private static double slopeByStrain(SampleSimulation sample, int[] owner) {
    DoubleFunction<SampleSimulation> change = strain -> stretched(sample, owner, strain);
    return (4 * slope(change, STRAIN) - slope(change, 2 * STRAIN)) / 3;
  }

  private static double slope(DoubleFunction<SampleSimulation> change, double step) {
    double above = change.apply(step).evaluate().first().potential();
    double below = change.apply(-step).evaluate().first().potential();
    return (above - below) / (2 * step);
  }

  private static SampleSimulation moved(SampleSimulation sample, double[] direction, double move) {
    double[] positions = sample.simulation().positions().clone();
    Arrays.setAll(positions, i -> positions[i] + move * direction[i]);
    return sample.at(positions);
  }

  /** Stretches the cell, and with it the centre of mass of each set of atoms with one owner. */
  private static SampleSimulation stretched(SampleSimulation sample, int[] owner, double strain) {
    double[] positions = sample.simulation().positions();
    double[] mass = sample.system().atoms().mass();
    PeriodicCell cell = sample.system().cell();
    double[] moments = new double[positions.length];
    double[] masses = new double[positions.length];
    for (int i = 0; i < positions.length; i++) {
      moments[3 * owner[i / 3] + i % 3] += mass[i / 3] * (positions[i] - cell.origin()[i % 3]);
      masses[3 * owner[i / 3] + i % 3] += mass[i / 3];
    }
    double[] arms = new double[positions.length];
    Arrays.setAll(
        arms,
        i -> mass[i / 3] == 0 ? 0 : moments[3 * owner[i / 3] + i % 3] / masses[3 * owner[i / 3]]);
    PeriodicCell larger = cell.scaled(new double[] {1 + strain, 1 + strain, 1 + strain});
    return moved(sample, arms, strain)
        .with(sample.system().bonded(), larger, sample.system().externalConstraints());
  }
}
