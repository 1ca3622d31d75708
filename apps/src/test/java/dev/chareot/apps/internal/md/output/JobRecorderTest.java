package dev.chareot.apps.internal.md.output;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.chareot.apps.internal.md.input.JobOverrides;
import dev.chareot.apps.internal.md.input.LoadedJob;
import dev.chareot.apps.internal.md.input.SimulationLoader;
import dev.chareot.apps.internal.md.input.SystemReplication;
import dev.chareot.apps.internal.md.system.PotentialEnergies;
import dev.chareot.apps.internal.md.system.ScriptStage;
import dev.chareot.apps.internal.md.system.Simulation;
import dev.chareot.apps.internal.md.system.StepMeasurement;
import dev.chareot.apps.internal.md.system.SystemState;
import dev.chareot.runtime.BadInputException;
import dev.chareot.runtime.RunFailedException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Hands made-up states to a recorder, and reads back what it wrote. */
class JobRecorderTest {
  private static final List<String> CELL =
      List.of(
          "cellBasisVector1=30 0 0",
          "cellBasisVector2=0 40 0",
          "cellBasisVector3=0 30 40",
          "outputName=out",
          "COMmotion=yes");
  private static final int ATOMS = 39;

  @TempDir Path folder;
  private final ByteArrayOutputStream log = new ByteArrayOutputStream();
  private Simulation simulation;

  private JobRecorder recorder(String... overrides) {
    Path config = Path.of("src/test/resources/md/sample/sample.namd");
    JobOverrides jobOverrides =
        new JobOverrides(
            Stream.concat(CELL.stream(), Stream.of(overrides)).toList(),
            OptionalInt.empty(),
            1,
            SystemReplication.NONE,
            folder);
    LoadedJob loaded = SimulationLoader.load(config, jobOverrides, warning -> {});
    simulation = loaded.simulation();
    return new JobRecorder(
        simulation, loaded.output(), new PrintStream(log, true, StandardCharsets.UTF_8), 2);
  }

  /** The starting state, moved along x. */
  private SystemState at(int step, double shift) {
    double[] moved = simulation.positions().clone();
    Arrays.setAll(moved, i -> moved[i] + (i % 3 == 0 ? shift : 0));
    return new SystemState(
        step,
        moved,
        simulation.velocities(),
        simulation.system().cell(),
        new double[] {1e-7, 2e-7, -3e-7});
  }

  private ByteBuffer read(String name) throws IOException {
    return ByteBuffer.wrap(Files.readAllBytes(folder.resolve(name))).order(ByteOrder.LITTLE_ENDIAN);
  }

  private List<String> names() throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.map(file -> file.getFileName().toString()).toList();
    }
  }

  private SystemState restartFrom(String name, String positions, String velocities) {
    Path base = folder.resolve(name);
    recorder(
        "temperature=",
        positions + "=" + base + ".coor",
        velocities + "=" + base + ".vel",
        "extendedSystem=" + base + ".xsc");
    return simulation.start();
  }

  @Test
  void aRestartReadsBackTheStateThatWasWritten() {
    JobRecorder recorder = recorder("restartFreq=10");
    SystemState written = at(10, 0.123456789);
    recorder.frame(written);

    SystemState read = restartFrom("out.restart", "binCoordinates", "binVelocities");

    assertThat(read.positions()).isEqualTo(written.positions());
    assertThat(read.velocities()).containsExactly(written.velocities(), within(1e-16));
    assertThat(read.cell()).usingRecursiveComparison().isEqualTo(written.cell());
    assertThat(read.strainRate()).isEqualTo(written.strainRate());
  }

  @Test
  void textOutputReadsBackToThePrecisionOfAPdbFile() {
    JobRecorder recorder = recorder("binaryOutput=no");
    SystemState written = at(10, -1000);
    recorder.output(new ScriptStage.Output("out"), written);

    SystemState read = restartFrom("out", "coordinates", "velocities");

    assertThat(read.positions()).containsExactly(written.positions(), within(0.01));
    assertThat(read.velocities()).containsExactly(written.velocities(), within(1e-6));
  }

  @Test
  void anExtendedSystemHasNamdsColumns() throws IOException {
    JobRecorder recorder = recorder("XSTfreq=10");
    recorder.frame(at(10, 0));

    assertThat(folder.resolve("out.xst"))
        .hasContent(
            """
        # NAMD extended system trajectory file
        #$LABELS step a_x a_y a_z b_x b_y b_z c_x c_y c_z o_x o_y o_z s_x s_y s_z s_u s_v s_w
        0 30 0 0 0 40 0 0 30 40 0 0 0 0 0 0 0 0 0
        10 30 0 0 0 40 0 0 30 40 0 0 0 0.0000001 0.0000002 -0.0000003 0 0 0
        """);
    assertThat(names()).containsExactly("out.xst");
  }

  @Test
  void aTrajectoryHasNamdsHeaderCellAndFrames() throws IOException {
    JobRecorder recorder = recorder("DCDfreq=10", "XSTfreq=5");
    for (int step = 15; step <= 30; step += 5) {
      recorder.frame(at(step, step));
    }

    ByteBuffer dcd = read("out.dcd");
    int header = 276;
    int frame = 56 + 3 * (8 + 4 * ATOMS);
    assertThat(dcd.limit()).isEqualTo(header + 2 * frame);
    assertThat(IntStream.of(0, 8, 12, 16, 20, 48, 84, 88, 268).map(dcd::getInt))
        .containsExactly(84, 2, 20, 10, 30, 1, 24, 84, ATOMS);
    assertThat(dcd.getFloat(44)).isEqualTo((float) (0.5 / 48.88821));
    assertThat(
            IntStream.range(0, 6)
                .mapToDouble(at -> dcd.getDouble(header + frame + 4 + 8 * at))
                .toArray())
        .containsExactly(30, 0, 40, 0, 0.6, 50);
    assertThat(dcd.getFloat(header + frame + 60))
        .isEqualTo((float) (simulation.positions()[0] + 30));
    assertThat(dcd.getFloat(dcd.limit() - 8))
        .isEqualTo((float) simulation.positions()[3 * ATOMS - 1]);
  }

  @ParameterizedTest
  @CsvSource({"wrapAll, 39", "wrapWater, 18", "wrapNearest, 0"})
  void wrappingMovesWholeMoleculesBackIntoTheCell(String keyword, int moved) {
    JobRecorder recorder = recorder(keyword + "=on");
    double[] inside = simulation.positions();
    recorder.output(new ScriptStage.Output("out"), at(0, 60));

    double[] read = restartFrom("out", "binCoordinates", "binVelocities").positions();

    assertThat(
            IntStream.range(0, ATOMS)
                .filter(atom -> Math.abs(read[3 * atom] - inside[3 * atom]) < 1e-9))
        .hasSize(moved);
  }

  @Test
  void theNearestImageMayLieOutsideASkewedCell() {
    JobRecorder recorder = recorder("wrapAll=on", "wrapNearest=on");
    double[] corner = new double[3 * ATOMS];
    Arrays.setAll(corner, i -> new double[] {0, 30, 16}[i % 3]);
    recorder.output(
        new ScriptStage.Output("out"),
        new SystemState(0, corner, corner, simulation.system().cell(), new double[3]));

    assertThat(restartFrom("out", "binCoordinates", "binVelocities").positions())
        .startsWith(0, -10, 16);
  }

  @Test
  void noEarlierFileIsLost() throws IOException {
    for (int job = 1; job <= 3; job++) {
      JobRecorder recorder = recorder("restartFreq=10", "DCDfreq=10");
      recorder.frame(at(100 * job, 0));
      recorder.frame(at(100 * job + 10, 0));
    }

    Map.of("", 310, ".old", 300, ".BAK", 110, ".BAK2", 210)
        .forEach(
            (suffix, step) ->
                assertThat(folder.resolve("out.restart.xsc" + suffix))
                    .content()
                    .contains("\n" + step + " "));
    assertThat(read("out.dcd.BAK").getInt(12)).isEqualTo(100);
    assertThat(names()).hasSize(15).noneMatch(name -> name.endsWith(".tmp"));
  }

  @Test
  void aFailedWriteLeavesTheLastRestartWhole() throws IOException {
    JobRecorder recorder = recorder("restartFreq=10");
    recorder.frame(at(10, 0));
    ByteBuffer before = read("out.restart.coor");
    Files.createDirectories(folder.resolve("out.restart.vel.old/in the way"));

    assertThatThrownBy(() -> recorder.frame(at(20, 1)))
        .isInstanceOf(RunFailedException.class)
        .hasMessageContaining("cannot write");
    assertThat(read("out.restart.coor")).isEqualTo(before);
    assertThat(folder.resolve("out.restart.xsc")).content().contains("\n10 ");
    assertThat(names()).noneMatch(name -> name.endsWith(".tmp"));
  }

  @Test
  void savedRestartsCarryTheirStep() throws IOException {
    JobRecorder recorder = recorder("restartFreq=10", "restartSave=yes");
    recorder.frame(at(20, 0));

    assertThat(names()).containsExactlyInAnyOrder("out.20.coor", "out.20.vel", "out.20.xsc");
  }

  @Test
  void anOutputThatCannotBeWrittenIsRefusedBeforeTheRun() throws IOException {
    Files.createFile(folder.resolve("file"));

    assertThatThrownBy(() -> recorder("outputName=file/out"))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("is in the way");
  }

  @Test
  void theLogHasNamdsLinesAtTheirOwnIntervals() {
    JobRecorder recorder = recorder("outputEnergies=20", "outputTiming=30");
    recorder.begin(simulation.stages().get(0), 0);
    for (int step = 0; step <= 40; step += 10) {
      recorder.energies(
          new StepMeasurement(step, new PotentialEnergies(), 1, 2, 300, 4, 5, 48000, null, 0));
    }

    List<String> lines =
        log.toString(StandardCharsets.UTF_8)
            .lines()
            .map(line -> line.replaceAll(" +", " "))
            .toList();
    assertThat(lines)
        .contains(
            "ETITLE: TS BOND ANGLE DIHED IMPRP ELECT VDW BOUNDARY MISC KINETIC TOTAL TEMP POTENTIAL TOTAL3 TEMPAVG PRESSURE GPRESSURE VOLUME PRESSAVG GPRESSAVG",
            "ENERGY: 20 0.0000 0.0000 0.0000 0.0000 0.0000 0.0000 1.0000 0.0000 2.0000 3.0000 300.0000 1.0000 3.0000 300.0000 4.0000 5.0000 48000.0000 4.0000 5.0000");
    assertThat(lines)
        .filteredOn(line -> line.startsWith("TIMING:"))
        .extracting(line -> line.substring(8, 10))
        .containsExactly("30", "40");
    assertThat(recorder.lines()).extracting(StepEnergies::step).containsExactly(0, 20, 40);
  }

  @Test
  void theAveragedColumnsCoverTheLastTwentyLinesOfARun() {
    JobRecorder recorder = recorder("outputEnergies=1");
    recorder.begin(simulation.stages().get(0), 0);
    IntStream.rangeClosed(0, 40).forEach(step -> recorder.energies(rising(step)));
    assertThat(lastAverages()).containsExactly(30.5, 61.0, 91.5, 122.0);

    recorder.begin(simulation.stages().get(0), 40);
    recorder.energies(rising(40));
    recorder.energies(rising(41));
    assertThat(lastAverages()).containsExactly(40.5, 81.0, 121.5, 162.0);
  }

  @Test
  void aLongJobKeepsASampleOfItsEnergiesThatARestartCanThinFurther() {
    JobRecorder first = recorder("outputEnergies=1", "numsteps=10000");
    first.begin(simulation.stages().get(0), 0);
    IntStream.rangeClosed(0, 25).forEach(step -> first.energies(rising(step)));
    assertThat(first.lines()).hasSize(26);

    JobRecorder longer = recorder("outputEnergies=1", "numsteps=10003");
    longer.resume(first.progress(), 25, 10003 - 25);
    IntStream.of(29, 30, 31, 10003).forEach(step -> longer.energies(rising(step)));

    assertThat(longer.linesEvery()).isEqualTo(10);
    assertThat(longer.lines()).extracting(StepEnergies::step).containsExactly(0, 10, 20, 30, 10003);
  }

  @Test
  void aPdbFileKeepsEveryColumnButThePositions() throws IOException {
    List<String> marked =
        Files.readAllLines(Path.of("src/test/resources/md/sample/sample.pdb")).stream()
            .filter(line -> line.startsWith("ATOM"))
            .map(
                line ->
                    "HETATM"
                        + line.substring(6, 21)
                        + "Q"
                        + line.substring(22, 54)
                        + "  0.50 12.25      SEGX C1+")
            .toList();
    Path given = Files.write(folder.resolve("marked.pdb"), marked);

    recorder("coordinates=" + given, "binaryOutput=no")
        .output(new ScriptStage.Output("out"), at(0, 1));

    for (String name : List.of("out.coor", "out.vel")) {
      assertThat(Files.readAllLines(folder.resolve(name)))
          .filteredOn(line -> line.startsWith("HETATM"))
          .doesNotContainAnyElementsOf(marked)
          .map(JobRecorderTest::withoutPosition)
          .isEqualTo(marked.stream().map(JobRecorderTest::withoutPosition).toList());
    }
  }

  private static String withoutPosition(String record) {
    return record.substring(0, 30) + record.substring(54);
  }

  private static StepMeasurement rising(int step) {
    return new StepMeasurement(
        step, new PotentialEnergies(), 0, step, 2.0 * step, 3.0 * step, 4.0 * step, 1, null, 0);
  }

  /** TOTAL3, TEMPAVG, PRESSAVG and GPRESSAVG. */
  private List<Double> lastAverages() {
    String text = log.toString(StandardCharsets.UTF_8);
    String[] words = text.substring(text.lastIndexOf("ENERGY:")).split("\\s+", -1);
    return Stream.of(14, 15, 19, 20).map(column -> Double.valueOf(words[column])).toList();
  }

  @Test
  void aTrajectoryMayNotTakeTheNameOfASavedState() {
    assertThatThrownBy(() -> recorder("DCDfreq=10", "DCDfile=./out.coor"))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("both a trajectory and a saved state");
  }

  @Test
  void aLinkDoesNotHideThatATrajectoryWouldReplaceAnInput() throws IOException {
    Path input =
        Files.copy(Path.of("src/test/resources/md/sample/sample.pdb"), folder.resolve("a"));
    Files.createSymbolicLink(folder.resolve("here"), folder);

    assertThatThrownBy(() -> recorder("coordinates=" + input, "DCDfreq=10", "DCDfile=here/a"))
        .hasMessageContaining("which the job already uses");
  }

  @Test
  void speedIsInSecondsAStepAndNanosecondsADay() {
    recorder("timestep=2", "numsteps=3700");
    TimingLog timing =
        new TimingLog(
            new PrintStream(log, true, StandardCharsets.UTF_8),
            simulation,
            2,
            false,
            new TimingLog.Mark(0, 5, 1));

    timing.timing(new TimingLog.Mark(100, 6, 3), 100);
    timing.performance(new TimingLog.Mark(100, 6, 3), 100);

    assertThat(log.toString(StandardCharsets.UTF_8))
        .contains(
            "TIMING: 100  CPU: 2.00000, 0.0200000/step  Wall: 1.00000, 0.0100000/step, 0.0100000 hours remaining",
            "PERFORMANCE: 100  averaging 17.2800 ns/day");
  }

  @Test
  void aBenchmarkLineLeavesOutTheWarmingUpAndCoversMoreThanAFewSteps() {
    recorder("timestep=2");
    TimingLog timing =
        new TimingLog(
            new PrintStream(log, true, StandardCharsets.UTF_8),
            simulation,
            2,
            true,
            new TimingLog.Mark(0, 0, 0));

    timing.benchmark(new TimingLog.Mark(100, 12, 0), false);
    timing.benchmark(new TimingLog.Mark(200, 13, 0), false);
    timing.benchmark(new TimingLog.Mark(201, 14.02, 0), true);

    assertThat(log.toString(StandardCharsets.UTF_8).lines())
        .map(line -> line.replaceAll(" [\\d.]+ MB memory", ""))
        .containsExactly(
            "Info: Initial time: 2 CPUs 0.120000 s/step 1.44000 ns/day",
            "Info: Benchmark time: 2 CPUs 0.0100000 s/step 17.2800 ns/day",
            "Info: Benchmark time: 2 CPUs 0.0200000 s/step 8.64000 ns/day");
  }
}
