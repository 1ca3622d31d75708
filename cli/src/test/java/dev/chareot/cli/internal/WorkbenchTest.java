package dev.chareot.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.chareot.balancers.Balancer;
import dev.chareot.balancers.LoadGraph;
import dev.chareot.balancers.Mapping;
import dev.chareot.balancers.Problem;
import dev.chareot.balancers.files.Workload;
import dev.chareot.cli.internal.output.OutputGuard;
import dev.chareot.cli.internal.output.ResultFormat;
import dev.chareot.machine.Machine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WorkbenchTest {
  /** A ring of four vertices, whose edges weigh 10, 20, 30 and 40. */
  private static final String RING = "4 4 1\n2 10 4 40\n1 10 3 20\n2 20 4 30\n3 30 1 40\n";

  @TempDir Path folder;

  /** Throws, to be loaded from {@code --class-path}. */
  public static final class BrokenBalancer implements Balancer {
    @Override
    public Mapping balance(Problem problem) {
      throw new IllegalStateException("no luck");
    }
  }

  @BeforeEach
  void writeInputs() throws IOException {
    write("ring", RING);
    write("from", "3\n1\n2\n0\n");
  }

  @Test
  void eachEdgeCountsOnceAndSendsHalfEachWay() throws IOException {
    run("map @ring --machine mesh:4 --balancer none --from @from --json @json").succeeded();

    assertThat(json().path("hopBytes").asText()).isEqualTo("220");
    assertThat(json().path("hopsPerByte").asDouble()).isEqualTo(2.2);
    assertThat(json().path("maxLinkBytes").asDouble()).isEqualTo(50);
    assertThat(json().path("imbalance").asDouble()).isEqualTo(1);
  }

  @Test
  void migrationsCountOnlyFromACurrentMapping() throws IOException {
    write("huddle", "0\n0\n0\n0\n");
    run("map @ring --machine torus:4 --balancer refine --from @huddle --json @json").succeeded();
    assertThat(json().path("migrations").asInt()).isEqualTo(3);

    run("map @ring --machine torus:4 --balancer greedy --from @huddle --fresh --json @json")
        .succeeded();
    assertThat(json().path("migrations").asInt()).isZero();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          plain   | 3/1/2/0/
          scotch  | 4/1\t3/2\t1/3\t2/4\t0/
          openmpi | rank 0=+n1 slot=1/rank 1=+n0 slot=1/rank 2=+n1 slot=0/rank 3=+n0 slot=0/
          cray    | 3,1/2,0/
          """)
  void aMappingIsWrittenInEachFormat(String format, String expected) throws IOException {
    run("map @ring --machine mesh:2 --cores-per-node 2 --balancer none --from @from --out @out --out-format "
            + format)
        .succeeded();

    assertThat(Files.readString(folder.resolve("out"))).isEqualTo(expected.replace('/', '\n'));
  }

  @ParameterizedTest
  @CsvSource({
    "2, 3/0/0/1/, rank 0=+n1 slot=1/rank 1=+n0 slot=0/rank 2=+n0 slot=1/rank 3=+n0 slot=2/, true",
    "3, 1/1/5/0/, rank 0=+n0 slot=1/rank 1=+n0 slot=2/rank 2=+n1 slot=2/rank 3=+n0 slot=0/, false"
  })
  void noTwoRanksShareASlot(int cores, String from, String expected, boolean needsMoreCores)
      throws IOException {
    write("from", from.replace('/', '\n'));
    CommandOutcome outcome =
        run("map @ring --machine mesh:2 --balancer none --from @from --out @out --out-format openmpi --cores-per-node "
                + cores)
            .succeeded();

    assertThat(Files.readString(folder.resolve("out"))).isEqualTo(expected.replace('/', '\n'));
    assertThat(outcome.err().contains("hosts with 3 cores")).isEqualTo(needsMoreCores);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          openmpi | rank 0=b slot=0/rank 1=a slot=1/rank 2=a slot=2/rank 3=a slot=0/
          cray    | 3/1/2/0/
          """)
  void ranksGoToNamedHostsWhoseNodesTakeSlotsInTurn(String format, String expected)
      throws IOException {
    write("ours", "extends = mesh\ntopology.hosts = [a, A, a, b]");
    CommandOutcome outcome =
        run("map @ring --machine @ours --balancer none --from @from --out @out --out-format "
                + format)
            .succeeded();

    assertThat(Files.readString(folder.resolve("out"))).isEqualTo(expected.replace('/', '\n'));
    assertThat(outcome.err()).doesNotContain("needs hosts");
  }

  @Test
  void aCrayOrderFollowsTheHostsOfTheSlurmJob() throws IOException {
    write(
        "tree",
        "SwitchName=a Nodes=n[1,3,5]\nSwitchName=b Nodes=n[2,4]\nSwitchName=c Switches=a,b");
    run("map @ring --machine @tree --machine-option topology.job=n[1-4] --balancer none --from @from --out @out --out-format cray")
        .succeeded();

    assertThat(Files.readString(folder.resolve("out"))).isEqualTo("3\n2\n1\n0\n");
  }

  @Test
  void ranksGetACoreEachWhateverTheirLoads() throws IOException {
    write("uneven", "4 2 10\n90 2\n1 1\n1 4\n1 3\n");
    run("map @uneven --machine torus:4 --out @out --out-format cray").succeeded();

    assertThat(Files.readAllLines(folder.resolve("out")))
        .containsExactlyInAnyOrder("0", "1", "2", "3");
  }

  @Test
  void anUnevenMappingIsNoRankOrder() throws IOException {
    write("huddle", "0\n0\n0\n1\n");

    assertThat(
            run("map @ring --machine mesh:2 --balancer none --from @huddle --out @out --out-format cray")
                .status())
        .isEqualTo(1);
    assertThat(folder.resolve("out")).doesNotExist();
  }

  @ParameterizedTest
  @CsvSource({"0 0/, 0", "1 0//, 1", "5 0//////, 5", "6 2/2/1//5/4//, 6", "2 1 11/0 2 0/0 1 0/, 2"})
  void emptyAndDisconnectedGraphsMapWithEveryBalancer(String text, int vertices)
      throws IOException {
    write("odd", text.replace('/', '\n'));
    run("compare @odd --machine torus:2x2").succeeded();
    run("map @odd --machine torus:2x2 --out @out").succeeded();

    assertThat(Files.readAllLines(folder.resolve("out"))).hasSize(vertices);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          map @from --machine torus:4 --out @out                  | from:1: the edge count is missing
          map @absent --machine torus:4 --out @out                | absent: no such file
          map @ring --out @out                                    | name a machine
          map @ring --machine torus:2 --from @from --out @out     | from:1: processor 3
          map @ring --machine torus:4 --imbalance 0.9 --out @out  | --imbalance
          map @ring --machine torus:4 --phase 0 --out @out        | have phases
          map @ring --machine torus:4 --balancer-option a=b       | no option 'a'
          map @ring --machine torus:3 --out @out --out-format cray | 4 ranks on 3 nodes
          map @ring --machine torus:4 --out @ring                 | already reads or writes
          map @ring --machine torus:4 --out @out --json @out      | already reads or writes
          compare @ring --machine torus:4 --json @ring            | already reads or writes
          compare @ring --machine torus:4 --balancers topo,best   | no balancer named 'best'
          run stencil --record @ring                              | not a folder
          run stencil --record @new --json @new                   | already reads or writes
          run pagerank @ring --json @ring                         | already reads or writes
          """)
  void badInputIsRefusedAndLosesNothing(String line, String cause) throws IOException {
    write("out", "7\n");
    CommandOutcome outcome = run(line);

    assertThat(outcome.status()).isEqualTo(2);
    assertThat(outcome.err()).contains(cause).hasLineCount(1);
    assertThat(folder.resolve("out")).hasContent("7\n");
    assertThat(folder.resolve("ring")).hasContent(RING);
  }

  @ParameterizedTest
  @ValueSource(strings = {"map @ring --out", "compare @ring --report", "run stencil --json"})
  void aMachinesFileAndAJarAreNeverWrittenOver(String start) throws IOException {
    write("mine", Machine.presetFile("mesh"));
    new JarOutputStream(Files.newOutputStream(folder.resolve("jar")), new Manifest()).close();

    for (String input : List.of(" @mine", " @jar")) {
      assertThat(run(start + input + " --machine @mine:4 --class-path @jar").err())
          .contains("already reads or writes");
    }
  }

  @Test
  void aPresetIsNoFileThatAnOutputCouldReplace() {
    assertThat(
            new OutputGuard(List.of(), Machine.parse("mesh:4", 1))
                .add(Path.of("mesh"), ResultFormat.JSON))
        .isPresent();
  }

  @Test
  void aRecordingPredictsWithItsRunsSettingsUntilAFlagReplacesThem() throws IOException {
    run("run stencil --chares 4x4 --block 4 --machine torus:2x2 --steps 4 --processor-speed 0.01"
            + " --record @run --json @json")
        .succeeded();
    double inRun = json().at("/phases/0/predictedStepMs").asDouble();

    run("map @run --balancer none --json @json").succeeded();
    assertThat(json().path("predictedStepMs").asDouble()).isCloseTo(inRun, within(inRun * 1e-6));
    run("map @run --balancer none --json @json --processor-speed 1").succeeded();
    assertThat(json().path("predictedStepMs").asDouble()).isLessThan(inRun / 2);
  }

  @Test
  void compareShowsEachBalancerBesideTheBoundThoughOneFails() throws IOException {
    Files.createDirectories(folder.resolve("jar/META-INF/services"));
    write("jar/META-INF/services/" + Balancer.class.getName(), BrokenBalancer.class.getName());
    CommandOutcome outcome =
        run(
            "compare @ring --machine torus:4 --balancers broken,greedy+topo --class-path @jar --json @json");

    assertThat(outcome.status()).isEqualTo(1);
    assertThat(outcome.out())
        .containsPattern("broken +failed")
        .containsPattern("\\(lower bound\\) +100 ");
    assertThat(json().at("/results/0/error").asText()).contains("no luck");
    assertThat(json().at("/results/1/hopBytes").asDouble()).isEqualTo(100);
  }

  @Test
  void aRecordedPhaseScoresAsItDidInTheRun() throws IOException {
    run("run stencil --chares 4x4 --block 4 --machine torus:2x2 --cores-per-node 2 --placement random"
            + " --balancer greedy --steps 6 --balance-every 3 --record @run --json @json")
        .succeeded();
    JsonNode phases = json().path("phases");

    assertThat(phases).hasSize(2);
    for (int phase = 0; phase < phases.size(); phase++) {
      run("map @run --balancer none --json @json --phase " + phase).succeeded();
      for (String key : List.of("hopBytes", "hopsPerByte", "imbalance", "maxLinkBytes")) {
        assertThat(json().path(key).asDouble())
            .as(key)
            .isCloseTo(
                phases.get(phase).path(key).asDouble(), within(key.endsWith("Bytes") ? 0.5 : 1e-9));
      }
    }
    LoadGraph last = Workload.reader(folder.resolve("run")).read().graph();
    assertThat(last.coordinates(0)).isNotEmpty();
    assertThat(last.sizeBytes(0)).isPositive();
    assertThat(run("map @run --machine torus:3 --balancer greedy").succeeded().err())
        .contains("afresh");
    assertThat(run("map @run --out @run/phase-0.graph").status()).isEqualTo(2);
  }

  /** A word that starts with {@code @} is a file in the test's folder. */
  private CommandOutcome run(String line) {
    return CommandOutcome.of(
        "",
        Stream.of(line.split(" "))
            .map(word -> word.startsWith("@") ? folder.resolve(word.substring(1)) : word)
            .toArray());
  }

  private JsonNode json() throws IOException {
    return new ObjectMapper().readTree(folder.resolve("json").toFile());
  }

  private void write(String name, String text) throws IOException {
    Files.writeString(folder.resolve(name), text);
  }
}
