package dev.chareot.apps.internal.md.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.chareot.apps.internal.md.system.EnergyTerm;
import dev.chareot.apps.internal.md.system.LennardJonesTable;
import dev.chareot.apps.internal.md.system.MolecularSystem;
import dev.chareot.apps.internal.md.system.Simulation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ParametersTest extends WithSampleJob {
  @Test
  void anEmptyStreamFileGivesOnlyAWarning() {
    Simulation plain = job.load();

    job.addParameters("").assertLoadsAs(plain);

    assertThat(job.warnings).singleElement().asString().contains("sample.str is empty");
  }

  private static final int METHYL_CARBON = 0;
  private static final int CARBONYL_OXYGEN = 5;
  private static final int SODIUM = 37;
  private static final int CHLORIDE = 38;

  /** The values are OpenMM 8.6.1's for the same files. */
  @ParameterizedTest
  @CsvSource({"BOND, 9.3379", "ANGLE, 3.6685", "DIHEDRAL, 1.0044"})
  void theSampleHasTheEnergiesThatAnotherProgramFinds(EnergyTerm term, double expected) {
    assertThat(job.energy(term)).isCloseTo(expected, within(2e-4));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          C    O +620.*       | !          | no bond parameters for types C O, needed by atom 5 (PEP GLY 1 CY)
          HT   OT   HT.*      | !          | no angle parameters for types HT OT HT
          X    CT3  NH1.*     | !          | no dihedral parameters for types C NH1 CT3 HA
          O    X    X.*       | !          | no improper parameters for types C CT3 NH1 O
          C NH1 12            | C N 12     | no CMAP parameters for types C NH1 CT2 C NH1 CT2 C NH1
          CLA  0.0.*          | !          | no NONBONDED parameters for type CLA, needed by atom 39
          322.0               | NaN        | line 18: each value must be a number
          322.0               | 322,0      | line 18: each value must be a number
          1.111               | !          | line 18: a bond needs 2 atom type(s) and 2 numbers
          1.802               | NaN        | line 31: each value must be a number
          0.05  6             | 0.05 2.5   | the multiplicity must be a whole number
          C NH1 12            | C NH1 13   | each of the 169 values
          C NH1 12            | C NH1 11   | has too many values
          BONDS               | bond A B 1 2 | X-PLOR
          (?s)NONBONDED.*     | NONB       | cut off: it does not close with END
          (?s)(C NH1 12\\s).* | $1         | cut off: the CMAP of line
          (?s)^.*$            | nothing    | there are no CHARMM parameters
          """)
  void aMissingOrDamagedParameterIsNamed(String pattern, String replacement, String cause) {
    job.replace("prm", pattern, replacement).assertRefused("sample.prm", cause);
  }

  @Test
  void aStreamFileOverridesEarlierFilesAndItsTopologyIsPassedOver() {
    job.addParameters(
        """
        * A stream
        *
        set nat ?NATC
        read rtf card append
        RESI TIP3 0.0
        BOND OH2 H1 OH2 H2
        END
        read para card flex append
        NBFIX
        CLA SOD -0.2 3.5 -0.1 3.0
        SOD UNUSED -0.3 3.1
        END
        return
        """);

    MolecularSystem system = job.load().system();

    LennardJonesTable table = system.lennardJones();
    int pair = pair(system, SODIUM, CHLORIDE);
    assertThat(table.types()).isEqualTo(11);
    assertThat(table.nbfix()[pair]).isTrue();
    assertThat(wells(table, pair)).containsExactly(0.2, 3.5, 0.1, 3.0);
  }

  @Test
  void otherPairsFollowTheCombinationRule() {
    MolecularSystem system = job.load().system();

    int pair = pair(system, METHYL_CARBON, CARBONYL_OXYGEN);

    assertThat(system.lennardJones().nbfix()[pair]).isFalse();
    assertThat(wells(system.lennardJones(), pair))
        .containsExactly(
            new double[] {Math.sqrt(0.08 * 0.12), 3.76, Math.sqrt(0.01 * 0.12), 3.3},
            within(1e-12));
  }

  @Test
  void geometricMeansReplaceTheRuleButNotNbfix() {
    job.addParameters("NBFIX\nCLA SOD -0.2 3.5 -0.1 3.0\nEND\n");

    MolecularSystem system = job.load("vdwGeometricSigma=yes").system();

    assertThat(wells(system.lennardJones(), pair(system, METHYL_CARBON, CARBONYL_OXYGEN)))
        .containsExactly(
            new double[] {
              Math.sqrt(0.08 * 0.12),
              Math.sqrt(4.12 * 3.4),
              Math.sqrt(0.01 * 0.12),
              Math.sqrt(3.8 * 2.8)
            },
            within(1e-12));
    assertThat(wells(system.lennardJones(), pair(system, SODIUM, CHLORIDE)))
        .containsExactly(0.2, 3.5, 0.1, 3.0);
  }

  @Test
  void aLaterDihedralReplacesOnlyTheCosineOfItsMultiplicity() {
    double before = job.energy(EnergyTerm.DIHEDRAL);

    job.replace("prm", "1.60  1", "9.00  1").addParameters("DIHE\nCT2 NH1 C CT3 1.6 1 0\nEND\n");

    assertThat(job.energy(EnergyTerm.DIHEDRAL)).isEqualTo(before);
  }

  @Test
  void theFirstWildcardInTheFilesWinsWhateverItsShape() {
    double before = job.energy(EnergyTerm.IMPROPER);
    job.addParameters("IMPROPER\nX CT3 NH1 O 900 0 30\nEND\n");
    assertThat(job.energy(EnergyTerm.IMPROPER)).isEqualTo(before);

    job.replace("prm", "IMPROPER\n", "IMPROPER\nX X NH1 O 900 0 30\n");
    assertThat(job.energy(EnergyTerm.IMPROPER)).isGreaterThan(before + 100);
  }

  @Test
  void aLaterDihedralWithFewerWildcardsDoesNotWin() {
    Simulation plain = job.load();
    job.addParameters("DIHEDRALS\nX CT3 NH1 C 9 3 0\nEND\n").assertLoadsAs(plain);
  }

  @Test
  void aReplacedWildcardKeepsItsPlaceInTheOrder() {
    Simulation plain = job.load();
    job.replace("prm", "120.0  0    0.0", "7 0 0\nX X NH1 O 900 0 30\nC X X O 120 0 0");
    job.assertLoadsAs(plain);
  }

  @ParameterizedTest
  @CsvSource({"C NH1 CT2 C NH1 CT2 C NH1 12, X CT2 NH1 X X CT2 C X 12", "CLA  0.0, CL* 0.0"})
  void crossTermsAndWellsHaveWildcardsToo(String exact, String wild) {
    Simulation plain = job.load();
    job.replace("prm", exact, wild).assertLoadsAs(plain);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          BONDS     | HA CT3 300 1.1          | bond entry for CT3 HA; its values replace
          ANGLES    | HT OT HT 50 104.52      | angle entry for HT OT HT; its values replace
          DIHEDRALS | CT3 C NH1 CT2 1.7 1 0   | dihedral entry for CT3 C NH1 CT2; its values replace
          DIHEDRALS | CT3 C NH1 CT2 1.7 3 0   | dihedral entry for CT3 C NH1 CT2; its term is added
          IMPROPER  | O X X C 120 2 0         | improper entry for O X X C; its values replace
          NONBONDED | SOD 0 -0.05 1.4         | NONBONDED entry for SOD; its values replace
          NBFIX     | CLA SOD -0.1 3.7        | NBFIX entry for SOD CLA; its values replace
          """)
  void anEntryThatChangesAnEarlierOneIsNamedOnce(String section, String entry, String warning) {
    job.addParameters(section + "\n" + entry + "\nEND\n").load();

    assertThat(job.warnings)
        .singleElement()
        .asString()
        .contains("sample.str, line 2: duplicate " + warning, "sample.prm, line");
  }

  @Test
  void aRepeatThatChangesNothingOrIsNotUsedIsPassedOver() {
    Simulation plain = job.load();
    job.addParameters(job.read("prm") + "BONDS\nA B 1 1\nA B 2 2\nEND\n").assertLoadsAs(plain);
    assertThat(job.warnings).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          vswitch -             | vswitch
          vswitch -             | vswitch -\\n! a comment\\n
          ' atom'              | \\natom
          ' (shift)'           | \\n$1
          ' (e\\w+)'           | \\n$1
          cutnb 14.*\\n         | ''
          NBFIX                 | NBFIX -
          NBFIX                 | HBOND AEXP 4 REXP 6\\nHAEX 0 NOACCEPTORS\\nNBFIX
          NBFIX                 | NBTABLE\\nOT OT TABLE\\nNBFIX
          ANGLES                | { a comment\\non two lines } ANGLES
          1.111                 | 1.111 # (from a paper)
          1.111                 | 1.111 2004
          NBFIX                 | SOD 0 0.5 1.4\\nNBFIX
          """)
  void whatNamdPassesOverChangesNothing(String pattern, String replacement) {
    Simulation plain = job.load();
    job.replace("prm", pattern, replacement.replace("\\n", "\n")).assertLoadsAs(plain);
  }

  @Test
  void anImproperWithAMultiplicityIsACosine() {
    double before = job.energy(EnergyTerm.IMPROPER);

    job.replace("prm", "5.0  2  180.0", "5.0  2  0.0");

    // The amide is nearly flat, so turning the phase lifts it from the foot to the crest.
    assertThat(job.energy(EnergyTerm.IMPROPER) - before).isCloseTo(2 * 5.0, within(0.2));
  }

  private static int pair(MolecularSystem system, int first, int second) {
    return system.lennardJones().pair(system.atoms().type()[first], system.atoms().type()[second]);
  }

  private static double[] wells(LennardJonesTable table, int pair) {
    return new double[] {
      table.depth()[pair], table.rmin()[pair], table.depth14()[pair], table.rmin14()[pair]
    };
  }
}
