package dev.chareot.apps.internal.md;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.chareot.apps.internal.md.Trial.Result;
import dev.chareot.apps.internal.md.nonbonded.Kernels;
import dev.chareot.apps.internal.md.output.StepEnergies;
import dev.chareot.apps.internal.md.system.Anchors;
import dev.chareot.apps.internal.md.system.Restraints;
import dev.chareot.apps.internal.md.system.Stage;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class FixedAtomsTest {
  private static final int ATOMS = 39;

  /** The peptide. Every exclusion and bonded term is within it or outside it. */
  private static final int[] PEPTIDE = IntStream.range(0, 19).toArray();

  private static Trial fixing(Trial trial, int[] atoms, boolean forces) {
    return trial.anchored(new Anchors(atoms, forces, Restraints.none(), List.of()));
  }

  private static Result run(Trial trial, Kernels.Kind kernel, String machine, int steps) {
    return trial.run(MdRun.on(machine, 1, "none"), kernel, new Stage.Run(steps, Trial.PLAIN));
  }

  @ParameterizedTest
  @EnumSource(Kernels.Kind.class)
  void aSystemThatIsAllFixedHasNoEnergyAndNoPressure(Kernels.Kind kernel) {
    Trial trial = fixing(Trial.of(Trial.SKEWED_CELL), IntStream.range(0, ATOMS).toArray(), false);

    StepEnergies line = run(trial, kernel, "torus:4x4", 0).first();

    assertThat(
            new double[] {
              line.bond(),
              line.dihedral(),
              line.elect(),
              line.vdw(),
              line.pressure(),
              line.groupPressure()
            })
        .containsOnly(0.0);
  }

  /** The terms that are left out are a constant, which free atoms cannot feel. */
  @ParameterizedTest
  @EnumSource(Kernels.Kind.class)
  void leavingOutTheirTermsOnlyShiftsTheEnergy(Kernels.Kind kernel) {
    SplittableRandom random = new SplittableRandom(3);
    for (int attempt = 0; attempt < 4; attempt++) {
      int[] atoms = IntStream.range(0, ATOMS).filter(atom -> random.nextInt(3) > 0).toArray();
      Trial trial = Trial.of(Trial.SKEWED_CELL, attempt % 2 == 0 ? Trial.PME : List.of());

      Result with = run(fixing(trial, atoms, true), kernel, "torus:1", 20);
      Result without = run(fixing(trial, atoms, false), kernel, "torus:4x4", 20);
      Result plain = run(fixing(trial, atoms, false), Kernels.Kind.SCALAR, "torus:1", 0);

      double shift = with.first().potential() - without.first().potential();
      assertThat(Math.abs(shift)).isGreaterThan(0.1);
      assertThat(with.last().potential() - without.last().potential())
          .isCloseTo(shift, within(2e-3));
      assertThat(without.first().potential()).isCloseTo(plain.first().potential(), within(2e-3));
      assertThat(without.end().positions()).containsExactly(with.end().positions(), within(1e-4));
    }
  }

  @Test
  void aFixedMoleculeLosesJustItsOwnEnergy() {
    Trial trial = Trial.of("temperature=0");
    double[] apart = trial.simulation().positions().clone();
    for (int atom = PEPTIDE.length; atom < ATOMS; atom++) {
      apart[3 * atom] += 40;
    }
    double own =
        trial.at(apart).evaluate().first().potential()
            - fixing(trial.at(apart), PEPTIDE, false).evaluate().first().potential();

    assertThat(fixing(trial, PEPTIDE, false).evaluate().first().potential())
        .isCloseTo(trial.evaluate().first().potential() - own, within(1e-4));
  }

  @ParameterizedTest
  @EnumSource(Kernels.Kind.class)
  void fixedAtomsMayOverlap(Kernels.Kind kernel) {
    Trial trial = Trial.of();
    double[] positions = trial.simulation().positions().clone();
    System.arraycopy(positions, 3 * 37, positions, 3 * 38, 3);

    Result result =
        run(fixing(trial.at(positions), new int[] {37, 38}, false), kernel, "torus:1", 10);

    assertThat(result.last().total()).isCloseTo(result.first().total(), within(1.0));
  }

  @Test
  void rigidBondsBetweenFixedAtomsKeepTheEnergyOfTheirGivenLengths() {
    int[] all = IntStream.range(0, ATOMS).toArray();
    StepEnergies flexible = Trial.of().evaluate().first();

    StepEnergies rigid = fixing(Trial.of("rigidBonds=all"), all, true).evaluate().first();

    assertThat(rigid.bond()).isCloseTo(flexible.bond(), within(1e-5));
    assertThat(rigid.angle()).isCloseTo(flexible.angle(), within(1e-5));
  }
}
