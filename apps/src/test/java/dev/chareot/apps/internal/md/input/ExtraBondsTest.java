package dev.chareot.apps.internal.md.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.chareot.apps.internal.md.bonded.BondedReference;
import dev.chareot.apps.internal.md.bonded.ExtraTerms;
import dev.chareot.apps.internal.md.constraints.RigidGroups;
import dev.chareot.apps.internal.md.decomposition.PatchGrid;
import dev.chareot.apps.internal.md.system.BondedTerms;
import dev.chareot.apps.internal.md.system.EnergyTerm;
import dev.chareot.apps.internal.md.system.PeriodicCell;
import dev.chareot.apps.internal.md.system.Simulation;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Extra terms, on the first four atoms of the sample. */
class ExtraBondsTest extends WithSampleJob {
  /** Atoms 0 to 3 make links of 2, 1 and 1 Å at right angles, with a torsion of +90°. */
  private static final double[] CHAIN = {2, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 1};

  @BeforeEach
  void switchOn() {
    job.configure("extraBonds on\nextraBondsFile sample.txt");
  }

  @ParameterizedTest
  @CsvSource({
    "bond 0 1 10 1.5, on, BOND, 2.5",
    "bond 0 1 10 0, on, BOND, 40",
    "wall 0 1 10 1 3, on, BOND, 0",
    "wall 0 1 10 2.5 3, on, BOND, 2.5",
    "wall 0 1 10 0.5 1, on, BOND, 10",
    "angle 0 1 2 8 60, on, ANGLE, 2",
    "angle 0 1 2 36 60, off, ANGLE, 9.869604401",
    "dihedral 0 1 2 3 36 60, on, DIHEDRAL, 9.869604401",
    "dihedral 0 1 2 3 4 0 -180, on, DIHEDRAL, 9.869604401",
    "dihedral 0 1 2 3 4 1 30, on, DIHEDRAL, 6",
    "improper 0 1 2 3 36 120, on, IMPROPER, 9.869604401",
    "improper 0 1 2 3 4 2 60, on, IMPROPER, 2"
  })
  void aTermHasNamdsEnergyAndItsGradient(
      String line, String cosine, EnergyTerm column, double energy) {
    List<BondedTerms> extra =
        extra(job.write("txt", line + "\n").load("extraBondsCosAngles=" + cosine));
    assertThat(at(extra, CHAIN).energies().get(column)).isCloseTo(energy, within(1e-8));
    Random random = new Random(1);
    double[] bent = Arrays.stream(CHAIN).map(x -> x + 0.2 * random.nextDouble()).toArray();
    for (int i = 0; i < bent.length; i++) {
      double[] ahead = bent.clone();
      double[] behind = bent.clone();
      ahead[i] += 1e-6;
      behind[i] -= 1e-6;
      double slope = (at(extra, ahead).total() - at(extra, behind).total()) / 2e-6;
      assertThat(at(extra, bent).forces()[i]).isCloseTo(-slope, within(1e-6));
    }
  }

  private static List<BondedTerms> extra(Simulation simulation) {
    return simulation.system().bonded().stream().filter(ExtraTerms.class::isInstance).toList();
  }

  private static BondedReference at(List<BondedTerms> kinds, double[] positions) {
    return BondedReference.of(kinds, PeriodicCell.open(), positions);
  }

  @Test
  void anExtraTermExcludesNothingAndIsNeverRigid() {
    Simulation with = job.write("txt", "bond 0 1 10 3\nbond 0 15 1 3\n").load("rigidBonds=all");
    Simulation without = job.load("rigidBonds=all", "extraBonds=off");
    assertThat(with.system().exclusions())
        .usingRecursiveComparison()
        .isEqualTo(without.system().exclusions());
    RigidGroups rigid = RigidGroups.find(with.system(), with.dynamics().rigidBonds());
    assertThat(rigid.distance(0, 1)).isEqualTo(1.111);
    assertThat(rigid.flexible()).containsAll(extra(with));
  }

  @Test
  void lineEndsLetterCaseCommentsAndSeveralFilesMakeNoDifference() {
    Simulation clean = job.write("txt", "bond 0 4 10 2\ndihedral 1 0 4 5 3 20\n").load();
    job.write("txt", "# one\r\n\r\n BOND\t0 4 10 2\r\n").write("more", "Dihe 1 0 4 5 3 20 # two\n");
    job.configure("extraBondsFile sample.more").assertLoadsAs(clean);
  }

  @Test
  void aFileThatIsEmptyOrMayBeCutOffGivesAWarning() {
    job.write("txt", "").load();
    job.write("txt", "bond 0 4 10 2").load();
    assertThat(String.join("\n", job.warnings)).contains("has no extra bonds", "may be cut off");
  }

  @Test
  void eachCopyOfTheSystemHasTheTerms() {
    job.write("txt", "bond 0 4 10 2\n")
        .configure("cellBasisVector1 24 0 0\ncellBasisVector2 0 24 0\ncellBasisVector3 0 0 24");
    JobOverrides twice =
        new JobOverrides(List.of(), OptionalInt.empty(), 1, SystemReplication.parse("2x1x1"), null);
    LoadedJob loaded = SimulationLoader.load(job.path("namd"), twice, job.warnings::add);
    assertThat(extra(loaded.simulation()).get(0).atoms()).containsExactly(0, 4, 39, 43);
    assertThat(loaded.inputs()).contains(job.path("txt"));
  }

  @Test
  void aTermTooLongForThePatchesIsRefusedWithTheMarginThatHoldsIt() {
    job.write("txt", "bond 0 1 1 1\nbond 0 38 1 5\n")
        .replace("pdb", "(?m)^(ATOM +39.{19}).{24}", "$1  16.000   0.987   0.241")
        .assertRefused("sample.txt, line 2: ", "19.5 Å apart", "--set margin=11");
    Simulation widened = job.load("margin=11");
    assertThat(PatchGrid.choose(widened, 4096).axes()).allMatch(axis -> axis.side() > 19.6);
  }

  @Test
  void soIsOneThatWouldPushItsAtomsTooFarApart() {
    job.write("txt", "wall 0 1 1 1 99\nbond 0 4 1 15\n")
        .assertRefused("sample.txt, line 2: ", "come to rest 15.0 Å apart", "--set margin=6");
    assertThat(extra(job.load("margin=6"))).hasSize(1);
  }

  @Test
  void halvedPatchesHoldAtomsThatDriftAsFarAsTheirUpperWall() {
    Simulation walled =
        job.write("txt", "wall 0 4 10 1 19\n")
            .configure("cellBasisVector1 60 0 0\ncellBasisVector2 0 60 0\ncellBasisVector3 0 0 60")
            .load("margin=11");
    assertThat(PatchGrid.choose(walled, 4096).axes()).allMatch(axis -> axis.side() > 19);
  }

  @ParameterizedTest
  @CsvSource({
    "bond 0 39 1 1, must be from 0 to 38",
    "bond 0 0 1 1, names an atom twice",
    "bond 0 1 1, needs 2 atoms",
    "angle 0 1 2 1 2 90, needs 3 atoms",
    "wall 0 1 1 3 2, upper wall below the lower",
    "dihedral 0 1 2 3 1 1.5 90, must be a whole number",
    "spring 0 1 1 1, expected bond"
  })
  void aBadLineIsRefusedWithItsPlace(String line, String cause) {
    job.write("txt", "\n" + line + "\n").assertRefused("sample.txt, line 2: ", cause);
  }
}
