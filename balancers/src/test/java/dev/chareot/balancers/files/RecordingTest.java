package dev.chareot.balancers.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chareot.balancers.LoadGraph;
import dev.chareot.balancers.Mapping;
import dev.chareot.balancers.Problem;
import dev.chareot.machine.Machine;
import dev.chareot.machine.MeasuredCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RecordingTest {
  private static final Path GOLDEN = Path.of("src", "test", "resources", "recording-v1");
  private static final List<String> FILES = List.of("recording.jsonl", "phase-0.graph");
  private static final Machine MACHINE = Machine.parse("torus:2x2", 2);
  private static final String COMPUTE = "Compute \"é\"";
  private static final LoadGraph GRAPH =
      LoadGraph.builder(3)
          .identity(0, "Patch", 0)
          .identity(1, COMPUTE, 0)
          .identity(2, COMPUTE, 1)
          .sizeBytes(0, 4096)
          .sizeBytes(1, 128)
          .sizeBytes(2, 128)
          .pin(0)
          .coordinates(0, 0.5, -2)
          .edge(1, 2, 64, 1)
          .edge(2, 1, 32, 0.5)
          .multicast(0, new int[] {1, 2}, 2400, 1200)
          .build();

  @TempDir Path folder;

  @Test
  void versionOneIsWrittenByteForByte() throws IOException {
    new Recording(folder).add(entry(MACHINE, 12.5, 80, 75), Map.of());

    FILES.forEach(
        name -> assertThat(folder.resolve(name)).hasSameBinaryContentAs(GOLDEN.resolve(name)));
  }

  @Test
  void versionOneIsReadInFull() throws IOException {
    Workload run = Workload.reader(GOLDEN).read();
    double[] loads = IntStream.range(0, 3).mapToDouble(run.graph()::load).toArray();
    new Recording(folder)
        .add(
            new Recording.Entry(
                run.machine().orElseThrow(),
                0,
                40,
                run.graph(),
                loads,
                run.mapping().orElseThrow()),
            Map.of());

    FILES.forEach(
        name -> assertThat(folder.resolve(name)).hasSameBinaryContentAs(GOLDEN.resolve(name)));
  }

  @Test
  void eachPhaseComesBackExactlyWithItsAttachments() throws IOException {
    Recording recording = new Recording(folder.resolve("new/run"));
    recording.add(
        entry(Machine.local(8), 0.1 + 0.2, 1e-300, 3e18), Map.of("notes", out -> out.write('x')));
    recording.add(entry(Machine.local(8), 1, 2, 3), Map.of());
    Workload first = Workload.reader(folder.resolve("new/run")).phase(0).read();
    Workload last = Workload.reader(folder.resolve("new/run/recording.jsonl")).read();

    assertThat(IntStream.range(0, 3).mapToDouble(first.graph()::load))
        .containsExactly(0.1 + 0.2, 1e-300, 3e18);
    assertThat(first.attachment("notes").orElseThrow()).hasContent("x");
    assertThat(last.attachment("notes")).isEmpty();
    assertThat(last.graph().totalLoad()).isEqualTo(6);
    assertThat(last.processors()).isEqualTo(8);
  }

  @Test
  void aPhaseComesWithTheStepAndRecentLoadsThatTheRunHad() throws IOException {
    recordTenPhasesOfAMap();

    Problem problem = problemOf(Workload.reader(folder).phase(8).read());

    assertThat(problem.step()).isEqualTo(90);
    assertThat(problem.recentSteps()).containsExactly(90, 80, 70, 60, 50, 40, 30, 20);
    assertThat(problem.graph().id(0)).isEqualTo(-8);
    assertThat(problem.recentLoads(0)).startsWith(80, 71).contains(Double.NaN);
    assertThat(problemOf(Workload.reader(folder).equalLoads().read()).recentLoads(0))
        .containsExactly(1);
    assertThat(folder.resolve("phase-1.graph.ids"))
        .hasContent("ffffffffffffffff\nfffffffffffffffe\nend");
  }

  @Test
  void aDamagedEarlierPhaseIsLeftOutOfTheRecentLoadsWithAWarning() throws IOException {
    recordTenPhasesOfAMap();
    Files.writeString(folder.resolve("phase-1.graph.ids"), "1\nnonsense\nend\n");

    Workload run = Workload.reader(folder).phase(2).read();

    assertThat(problemOf(run).recentSteps()).containsExactly(30, 10);
    assertThat(run.warnings()).singleElement().asString().contains("phase-1.graph.ids:2");
    assertThatThrownBy(Workload.reader(folder).phase(1)::read).hasMessageContaining("is not an id");
  }

  /** In each phase the older of two chares goes, so the other's number falls to 0. */
  private void recordTenPhasesOfAMap() throws IOException {
    Recording recording = new Recording(folder);
    for (int phase = 0; phase < 10; phase++) {
      LoadGraph graph = LoadGraph.builder(2).id(0, -phase).id(1, -phase - 1).build();
      double[] loads = {10 * phase, 10 * phase + 1};
      recording.add(
          new Recording.Entry(MACHINE, 10 * phase, 10, graph, loads, Mapping.of(0, 1)), Map.of());
    }
  }

  private static Problem problemOf(Workload run) {
    return Problem.builder(run.graph(), MACHINE).step(run.step()).history(run.history()).build();
  }

  @Test
  void aMachinesFileTravelsWithTheRecording() throws IOException {
    Path file = Files.writeString(folder.resolve("mine"), Machine.presetFile("mesh"));
    new Recording(folder.resolve("run"))
        .add(entry(Machine.parse(file + ":8", 1), 1, 1, 1), Map.of());
    Files.delete(file);
    Path moved = Files.move(folder.resolve("run"), folder.resolve("moved"));

    assertThat(Workload.reader(moved).read().machine().orElseThrow().hops(0, 7)).isEqualTo(7);
  }

  @Test
  void aMachinesReplacedSettingsTravelToo() throws IOException {
    Machine changed = Machine.parse("torus:8", 1, Map.of("links.bandwidth", "3 MB/s"));
    new Recording(folder).add(entry(changed, 1, 1, 1), Map.of());
    Machine read = Workload.reader(folder).read().machine().orElseThrow();

    assertThat(read.network().orElseThrow().linkBandwidth()).isEqualTo(3e6);
  }

  @Test
  void versionTwoGivesTheNodesOfARestrictedMachine() throws IOException {
    Path golden = GOLDEN.resolveSibling("recording-v2");
    Machine part = Machine.parse("torus:4x2", 2).restrictedTo(7, 0, 2, 5);
    new Recording(folder).add(entry(part, 12.5, 80, 75), Map.of());
    Machine read = Workload.reader(golden).read().machine().orElseThrow();

    FILES.forEach(
        name -> assertThat(folder.resolve(name)).hasSameBinaryContentAs(golden.resolve(name)));
    assertThat(read.name()).isEqualTo("torus:4x2 (4 of 8 nodes)");
    assertThat(IntStream.range(0, 4).map(read::wholeNode)).containsExactly(0, 2, 5, 7);
  }

  @Test
  void eachPhaseReopensOnTheMachineThatItRanOn() throws IOException {
    List<Machine> machines = List.of(cluster(6, 4), cluster(6, 4), cluster(5, 3), Machine.local(8));
    for (Machine machine : machines) {
      Recording.continuing(folder, machine).add(entry(machine, 1, 1, 1), Map.of());
    }

    for (int phase = 0; phase < machines.size(); phase++) {
      Machine read = Workload.reader(folder).phase(phase).read().machine().orElseThrow();
      assertThat(read.name()).isEqualTo(machines.get(phase).name());
      assertThat(read.processors()).isEqualTo(machines.get(phase).processors());
      assertThat(read.fileText()).isEqualTo(machines.get(phase).fileText());
    }
    assertThat(folder.resolve("phase-1.conf")).doesNotExist();
  }

  @Test
  void aRecordingGoesOnWithOtherNodesOfItsMachineOnly() throws IOException {
    Machine ring = Machine.parse("torus:8", 2);
    new Recording(folder).add(entry(ring, 1, 1, 1), Map.of());
    Machine rest = ring.restrictedTo(0, 1, 2, 7);
    Recording.continuing(folder, rest).add(entry(rest, 1, 1, 1), Map.of());

    assertThat(Workload.reader(folder).read().machine().orElseThrow().wholeNode(3)).isEqualTo(7);
    assertThatThrownBy(() -> Recording.continuing(folder, cluster(8, 8)))
        .hasMessageContaining("another machine");
  }

  private static Machine cluster(int first, int second) {
    MeasuredCluster.Link link = new MeasuredCluster.Link(1e-4, 1e8);
    return Machine.cluster(
        new MeasuredCluster(
            List.of(new MeasuredCluster.Jvm("a", first), new MeasuredCluster.Jvm("b", second)),
            null,
            Map.of("a", link, "b", link)));
  }

  @Test
  void aUsersMachineFileBesideARecordingIsNotTakenForItsOwn() throws IOException {
    new Recording(folder).add(entry(MACHINE, 1, 1, 1), Map.of());
    Files.writeString(folder.resolve("machine.conf"), "mine");

    assertThatThrownBy(() -> new Recording(folder)).hasMessageContaining("machine.conf belongs");
  }

  @Test
  void aMachineFileWhoseKeysNestTooDeeplyIsRefused() throws IOException {
    Path file = Files.writeString(folder.resolve("mine.conf"), Machine.presetFile("mesh"));
    Path run = folder.resolve("run");
    new Recording(run).add(entry(Machine.parse(file + ":8", 1), 1, 1, 1), Map.of());

    for (int depth : new int[] {1_000, 3_500, 50_000}) {
      Files.writeString(run.resolve("machine.conf"), "a.".repeat(depth) + "a = 1");
      assertThatThrownBy(Workload.reader(run)::read)
          .isInstanceOf(IllegalArgumentException.class)
          .hasMessageContaining("machine.conf: it has too many settings, or they are nested");
    }
  }

  @Test
  void aPhasesFileIsNotTakenForAMetisGraph() {
    assertThatThrownBy(Workload.reader(GOLDEN.resolve("phase-0.graph"))::read)
        .hasMessageContaining("name its folder");
  }

  @Test
  void anEarlierRecordingIsNeverReplaced() throws IOException {
    Recording rival = new Recording(folder);
    new Recording(folder).add(entry(MACHINE, 1, 1, 1), Map.of());

    assertThatThrownBy(() -> new Recording(folder)).hasMessageContaining("an earlier recording");
    assertThatThrownBy(() -> rival.add(entry(MACHINE, 2, 2, 2), Map.of()))
        .hasMessageContaining("another run");
    assertThat(Workload.reader(folder).read().graph().totalLoad()).isEqualTo(3);
  }

  @Test
  void aRecordingGoesOnOnlyOnItsOwnMachine() throws IOException {
    Recording.continuing(folder, MACHINE).add(entry(MACHINE, 1, 1, 1), Map.of());
    Recording.continuing(folder, MACHINE).add(entry(MACHINE, 2, 2, 2), Map.of());

    assertThat(Workload.reader(folder).phase(0).read().graph().totalLoad()).isEqualTo(3);
    assertThat(Workload.reader(folder).phase(1).read().graph().totalLoad()).isEqualTo(6);
    assertThatThrownBy(() -> Recording.continuing(folder, Machine.local(8)))
        .hasMessageContaining("another machine");
  }

  @ParameterizedTest
  @ValueSource(strings = {"phase-3.graph", "recording.jsonl"})
  void aStrangersFileIsNeverReplaced(String name) throws IOException {
    Files.writeString(folder.resolve(name), "{}");

    assertThatThrownBy(() -> new Recording(folder)).hasMessageContaining(name);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "version":1   | "version":3 | recording.jsonl:1: the recording has version 3
          phase-0.graph | ../secret   | recording.jsonl:2: '../secret' is not a name
          0 0 7 12.5    | 0 0 8 12.5  | phase-0.graph:4: processor 8 is not from 0 to 7
          1 2 64 1      | 1 3 64 1    | phase-0.graph:8: receiver 3 is not from 0 to 2
          3 2 1         | 900000 2 1  | phase-0.graph:2: the file is cut off: it is too short
          torus:        | ../torus:   | is neither a preset nor machine.conf
          PerNode":2    | PerNode":2,"nodes":[4] | recording.jsonl:1: nodes must list numbers from 0 to 3
          3 2 1         | 3 2 0       | phase-0.graph:11: the file holds more
          end           | ''          | phase-0.graph:12: the file is cut off
          """)
  void aDamagedRecordingIsRefusedWithItsLine(String good, String bad, String message)
      throws IOException {
    for (String name : FILES) {
      Files.writeString(
          folder.resolve(name), Files.readString(GOLDEN.resolve(name)).replace(good, bad));
    }

    assertThatThrownBy(Workload.reader(folder)::read).hasMessageContaining(message);
  }

  private static Recording.Entry entry(Machine machine, double... loads) {
    return new Recording.Entry(machine, 0, 40, GRAPH, loads, Mapping.of(7, 3, 3));
  }
}
