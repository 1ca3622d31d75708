package dev.chareot.apps.internal.md.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.chareot.apps.internal.md.input.state.InitialVelocities;
import dev.chareot.apps.internal.md.system.PeriodicCell;
import dev.chareot.apps.internal.md.system.Simulation;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StartingStateTest extends WithSampleJob {
  private static final String LABELS = "#$LABELS step a_x a_y a_z b_x b_y b_z o_x o_y o_z\n";

  @Test
  void axesWithoutABasisVectorStayOpen() {
    PeriodicCell cell =
        job.load("cellBasisVector1=30 0 0", "cellBasisVector2=0, 0, 40", "cellOrigin=1 2 3")
            .system()
            .cell();

    assertThat(cell.length()).containsExactly(30, 0, 40);
    assertThat(cell.origin()).containsExactly(1, 2, 3);
  }

  @Test
  void anExtendedSystemReplacesTheCellKeywords() {
    job.write("xsc", "# cell\n" + LABELS + "500 31 0 0 0 32 0 4 5 6\n");

    PeriodicCell cell =
        job.load("extendedSystem=sample.xsc", "cellBasisVector1=50 0 0").system().cell();

    assertThat(cell.length()).containsExactly(31, 32, 0);
    assertThat(cell.origin()).containsExactly(4, 5, 6);
    assertThat(job.warnings).singleElement().asString().contains("extendedSystem replaces");
  }

  @ParameterizedTest
  @CsvSource({
    "'', cut off",
    "0 31 0 0 0 32, 6 values for 10 labels",
    "0 31 0 0 30 5 0 0 0 0, shorter than the cutoff",
    "0 31 0 0 32 0 0 0 0 0, parallel",
    "0 nan 0 0 0 32 0 0 0 0, a_x must be a number"
  })
  void aBadExtendedSystemIsRefused(String row, String cause) {
    job.write("xsc", LABELS + row).configure("extendedSystem sample.xsc");

    job.assertRefused("sample.xsc, line", cause);
  }

  @Test
  void aVelocityFileIsInAngstromsPerPicosecond() {
    Simulation simulation = job.load("temperature=", "velocities=sample.pdb", "COMmotion=yes");

    double[] expected = Arrays.stream(simulation.positions()).map(value -> value / 1000).toArray();
    assertThat(simulation.velocities()).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void binaryVelocitiesAreInCharmmsUnitsInEitherByteOrder(boolean bigEndian) {
    double[] ones = new double[3 * 39];
    Arrays.fill(ones, 1);
    job.writeVectors("vel", ones, bigEndian ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);

    double[] read =
        job.load("temperature=", "binVelocities=sample.vel", "COMmotion=yes").velocities();

    assertThat(read).containsOnly(new double[] {0.02045483}, within(1e-8));
  }

  @Test
  void aDamagedBinaryFileIsRefused() {
    double[] vectors = new double[3 * 39];
    vectors[4] = Double.NaN;
    job.configure("binCoordinates sample.coor")
        .writeVectors("coor", vectors, ByteOrder.LITTLE_ENDIAN);
    String whole = job.read("coor");

    job.assertRefused("line 22", "has NaN for atom 2");
    job.write("coor", whole + "x").assertRefused("is too long");
    job.write("coor", whole.substring(0, 100)).assertRefused("is cut off");
    job.write("coor", "").assertRefused("is empty");
  }

  @Test
  void temperatureAndVelocitiesExcludeEachOther() {
    job.configure("velocities sample.pdb").assertRefused("cannot both be given");
  }

  @Test
  void theConfiguredSeedWinsOverTheDefault() {
    assertThat(job.load("seed=").velocities())
        .isEqualTo(job.load("seed=1").velocities())
        .isNotEqualTo(job.load().velocities());
  }

  @Test
  void anAtomsVelocityDoesNotDependOnOtherAtoms() {
    double[] two = InitialVelocities.maxwell(new double[] {16, 1}, 300, 5);
    double[] three = InitialVelocities.maxwell(new double[] {12, 1, 14}, 300, 5);

    assertThat(Arrays.copyOfRange(three, 3, 6)).isEqualTo(Arrays.copyOfRange(two, 3, 6));
  }

  @Test
  void theCentreOfMassStartsAtRest() {
    Simulation simulation = job.load();

    double[] momentum = new double[3];
    for (int at = 0; at < simulation.velocities().length; at++) {
      momentum[at % 3] += simulation.system().atoms().mass()[at / 3] * simulation.velocities()[at];
    }
    assertThat(momentum).containsExactly(new double[3], within(1e-12));
  }

  @Test
  void namesThatDifferFromThePsfGiveAWarning() {
    job.replace("pdb", " HY1 ", " OY  ").load();

    assertThat(job.warnings).singleElement().asString().contains("sample.pdb, line 3", "HY1");
  }
}
