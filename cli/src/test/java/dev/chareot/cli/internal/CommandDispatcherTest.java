package dev.chareot.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.chareot.apps.BundledPrograms;
import dev.chareot.machine.Machine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CommandDispatcherTest {
  @TempDir Path folder;

  @Test
  void aRunPrintsItsResultAndPhasesAndWritesThemAsJson() throws IOException {
    Path file = folder.resolve("run.json");

    CommandOutcome outcome =
        CommandOutcome.of(
                "run --workers 2 stencil --chares 4x4 --machine torus:2x2 --block=2 --steps 6"
                    + " --cores-per-node 2 --balance-every 3 --placement round-robin --load declared"
                    + " --effort fast --imbalance 1.1 --seed 5 --json",
                file)
            .succeeded();

    JsonNode run = new ObjectMapper().readTree(file.toFile());
    assertThat(run.fieldNames())
        .toIterable()
        .containsExactly(
            "app",
            "machine",
            "processors",
            "workers",
            "jvms",
            "chares",
            "steps",
            "wallMsPerStep",
            "summary",
            "phases",
            "result");
    assertThat(run.toString())
        .startsWith(
            """
            {"app":"stencil","machine":"torus:2x2","processors":8,"workers":2,"jvms":1,"chares":16,"steps":6,\
            """);
    assertThat(run.get("phases").findValuesAsText("step")).containsExactly("0", "3");
    assertThat(run.get("phases").findValuesAsText("length")).containsExactly("3", "3");
    assertThat(run.at("/phases/0").fieldNames())
        .toIterable()
        .containsExactly(
            "step",
            "length",
            "hopBytes",
            "hopsPerByte",
            "imbalance",
            "maxLinkBytes",
            "bytesBetweenJvms",
            "broadcastBytes",
            "reductionBytes",
            "migrations",
            "migrationBytes",
            "balanceMs",
            "msPerStep",
            "predictedStepMs",
            "predictedComputeMs",
            "predictedOverheadMs",
            "predictedWaitingMs",
            "predictedMoveMs",
            "peakPinnedBytes");
    assertThat(run.at("/phases/0/hopBytes").isIntegralNumber()).isTrue();
    assertThat(run.at("/phases/0/maxLinkBytes").isIntegralNumber()).isTrue();
    assertThat(outcome.out())
        .contains(run.at("/result/checksum").textValue(), "busiest link", "3-6", "are modelled");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          emulate flows.tsv                         | 'emulate'
          run                                       | needs a program
          run nothing                               | no program named 'nothing'
          run dev.chareot.cli.Main                  | does not implement
          run stencil --machine ring:4              | --machine:
          run stencil --machine                     | Missing required parameter
          run stencil --cores-per-node 2            | needs --machine
          run stencil --workers 0                   | --workers:
          run stencil --steps many                  | 'many'
          run stencil --placement tidy              | block, random, round-robin
          run stencil --balancer best               | no balancer named 'best'
          run stencil --balancer-option colour=red  | colour
          run stencil --imbalance 0.5               | --imbalance:
          run stencil --class-path absent.jar       | absent.jar
          run stencil --class-path pom.xml          | neither a jar nor a folder
          run stencil --json absent/run.json        | no folder
          run stencil --json .                      | it is a folder
          run md --forces f --trace f               | already reads or writes
          run md --forces=f --json ./f              | already reads or writes
          run stencil --colour red                  | '--colour'
          run stencil --points 8                    | 7, 19, 27
          """)
  void badUsageGetsOneLineAndStatus2BeforeAnythingRuns(String line, String cause) {
    CommandOutcome outcome = CommandOutcome.of(line);

    assertThat(outcome.status()).isEqualTo(2);
    assertThat(outcome.err()).startsWith("chareot: ").contains(cause).hasLineCount(1);
    assertThat(outcome.out()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "rnu stencil, run",
    "mach, machines",
    "run stencl, stencil",
    "run stencil --machin torus:2x2, --machine",
    "run stencil --char=4x4, --chares",
    "run stencil -steps 4, --steps",
    "run stencil --machine tours:2x2, torus",
    "run stencil --balancer orb+refin, refine",
    "run stencil --placement roundrobin, round-robin",
    "map a.graph --balancer tpoo, topo",
    "map a.graph --efort fast, --effort",
    "map a.graph --balancer namd --balancer-option pases=1, passes",
    "compare a.graph --balancers gredy, greedy",
    "machines infinband:64, infiniband",
    "machines blg --file, bgl",
    "bench mesaging, messaging"
  })
  void aMistypedNameSuggestsTheNearest(String line, String meant) {
    CommandOutcome outcome = CommandOutcome.of(line);

    assertThat(outcome.status()).isEqualTo(2);
    assertThat(outcome.err()).endsWith("; did you mean '" + meant + "'?\n").hasLineCount(1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "xyzzy",
        "run stencil --colour red",
        "machines torus:0",
        "run stencil --steps 2 --block 0"
      })
  void aNameThatIsRightOrFarFromAllGetsNoSuggestion(String line) {
    assertThat(CommandOutcome.of(line).err())
        .startsWith("chareot: ")
        .doesNotContain("did you mean");
  }

  @Test
  void everyHelpEndsWithAnExampleOfItsCommand() {
    String overview = CommandOutcome.of("--help").succeeded().out();
    List<String> commands =
        overview
            .substring(overview.indexOf("Commands:"), overview.indexOf("Examples:"))
            .lines()
            .filter(line -> line.matches("  \\w.*"))
            .map(line -> line.strip().split(" ", 2)[0])
            .toList();

    assertThat(commands).contains("run", "completion");
    assertThat(
            Stream.concat(commands.stream(), BundledPrograms.names().stream().map("run "::concat)))
        .allSatisfy(
            command ->
                assertThat(CommandOutcome.of(command + " --help").succeeded().out())
                    .containsPattern("Examples?:\n(.*\n)*.*chareot " + command));
  }

  @Test
  void theCompletionScriptKnowsFlagsAndNamesAsTheyAreTyped() {
    assertThat(CommandOutcome.of("completion").succeeded().out())
        .contains(
            "--balance-every",
            "'--check'",
            "--allow-exec",
            "round-robin",
            "greedy-refine",
            "infiniband-edr",
            "pagerank",
            "messaging")
        .doesNotContain("ROUND_ROBIN");
  }

  @Test
  void aCheckOfAnMdJobWritesNothingButItsJson() throws IOException {
    Path json = folder.resolve("check.json");
    String flags =
        "run md --check --set outputName=job --jvms 2 --output-dir %1$s/out --checkpoint %1$s/saved --record %1$s/phases --report %1$s/page.html --json %2$s";
    assertThat(CommandOutcome.of(flags.formatted(folder, json)).succeeded().out())
        .contains("9096 atoms", "run 200: steps 0 to 200; 0.2 ps of NVE")
        .endsWith("The job would run." + System.lineSeparator());
    assertThat(folder.toFile().list()).containsExactly("check.json");
    assertThat(json).content().contains("\"ensemble\" : \"NVE\"");
  }

  @Test
  void aRefusedRunLeavesTheJsonPathAsItWas() throws IOException {
    Path old = Files.writeString(folder.resolve("old.json"), "kept");

    CommandOutcome.of("run stencil --points 8 --json", old);
    CommandOutcome.of("run stencil --points 8 --json", folder.resolve("new.json"));

    assertThat(old).hasContent("kept");
    assertThat(folder.resolve("new.json")).doesNotExist();
  }

  @Test
  void noCommandIsBadUsageAndShowsTheCommands() {
    CommandOutcome outcome = CommandOutcome.of("");

    assertThat(outcome.status()).isEqualTo(2);
    assertThat(outcome.err())
        .isEqualTo(CommandOutcome.of("--help").succeeded().out())
        .contains("balancers");
  }

  @Test
  void helpForAProgramAddsItsOwnArguments() {
    assertThat(CommandOutcome.of("run --help").succeeded().out())
        .contains("--machine", "stencil")
        .doesNotContain("--hotspot");
    assertThat(CommandOutcome.of("run stencil -h").succeeded().out())
        .contains("--machine", "--hotspot");
  }

  @Test
  void listsPutTheNameFirst() {
    assertThat(names("balancers")).contains("greedy", "none", "random", "refine", "topo");
    assertThat(names("machines"))
        .contains("mesh", "torus")
        .allSatisfy(kind -> assertThat(Machine.parse(kind + ":2x2", 1).nodes()).isEqualTo(4));
  }

  private static List<String> names(String command) {
    return CommandOutcome.of(command)
        .succeeded()
        .out()
        .lines()
        .map(line -> line.split(" ", 2)[0])
        .toList();
  }
}
