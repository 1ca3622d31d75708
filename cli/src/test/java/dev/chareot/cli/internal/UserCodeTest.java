package dev.chareot.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chareot.balancers.Balancer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Compiles programs and a balancer as a user would, and runs them from {@code --class-path}. */
class UserCodeTest {
  private static final Path HELLO =
      Path.of(System.getProperty("chareot.root"), "examples/src/main/java/org/example/Hello.java");
  private static final Path SAMPLES = Path.of("src", "test", "resources", "java", "user");

  @TempDir static Path classes;

  @BeforeAll
  static void compile() throws IOException {
    int status =
        ToolProvider.getSystemJavaCompiler()
            .run(
                null,
                null,
                null,
                "-d",
                classes.toString(),
                HELLO.toString(),
                SAMPLES.resolve("Samples.java").toString());
    assertThat(status).isZero();
    Path services = Files.createDirectories(classes.resolve("META-INF/services"));
    Files.writeString(
        services.resolve(Balancer.class.getName()),
        "Samples$HuddleBalancer\nSamples$WitnessBalancer");
  }

  @ParameterizedTest
  @ValueSource(strings = {"--workers 2", "--machine torus:2x2 --chaos 7"})
  void theExampleGreetsFromEveryChare(String flags) {
    assertThat(
            run("org.example.Hello " + flags)
                .succeeded()
                .out()
                .lines()
                .filter(line -> line.startsWith("Hello, world")))
        .hasSize(8);
  }

  @Test
  void helloWorldFitsThirtyLinesAndAStrategyTwentyFive() throws IOException {
    assertThat(Files.readAllLines(HELLO.resolveSibling("StripsBalancer.java")))
        .hasSizeLessThanOrEqualTo(25);
    assertThat(Files.readAllLines(HELLO)).hasSizeLessThanOrEqualTo(30);
  }

  @Test
  void unknownWordsReachTheProgramWholeAndInOrder() {
    assertThat(
            run("Samples$Echo --set a=b --seed 3 -hx @file --step -1 --set=c=d").succeeded().out())
        .startsWith("[--set, a=b, -hx, @file, --step, -1, --set=c=d]");
    assertThat(
            CommandOutcome.of("run Samples$Echo --class-path", classes, "--", "--seed")
                .succeeded()
                .out())
        .startsWith("[--seed]");
  }

  @Test
  void aNearMissOfAFlagReachesAProgramWithoutHelpAfterAWarning() {
    CommandOutcome outcome = run("Samples$Echo --machin torus:2 --chares 4").succeeded();

    assertThat(outcome.out()).startsWith("[--machin, torus:2, --chares, 4]");
    assertThat(outcome.err())
        .isEqualTo("warning: '--machin' goes to the program; did you mean '--machine'?\n");
  }

  @Test
  void aResultIsPrintedUnlessItGoesToAFile() {
    assertThat(run("Samples$Echo --seed 3").succeeded().out()).contains("result: Seen[seed=3]\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          Hello                                     | did you mean 'org.example.Hello'?
          org.example.Helo                          | did you mean 'org.example.Hello'?
          stencl                                    | did you mean 'stencil'?
          stencil --balancer Samples$HuddleBalancer | did you mean 'huddle'?
          stencil --balancer unlisted               | META-INF/services/dev.chareot.balancers.Balancer
          """)
  void aWrongNameForOnesOwnCodeGetsTheRightOne(String line, String advice) {
    assertThat(run(line).err()).contains(advice).hasLineCount(1);
  }

  @Test
  void aFolderOfJarsIsNotTakenForThem(@TempDir Path folder) throws IOException {
    Files.createFile(folder.resolve("mine.jar"));

    assertThat(CommandOutcome.of("run Hello --class-path", folder).err())
        .contains("such as mine.jar");
  }

  @Test
  void aPrivateRecordIsWrittenAsTheResult(@TempDir Path folder) {
    Path file = folder.resolve("run.json");

    CommandOutcome.of("run Samples$Echo --seed 3 --class-path", classes, "--json", file)
        .succeeded();

    assertThat(file).content().containsIgnoringWhitespaces("\"result\":{\"seed\":3}");
  }

  @Test
  void aUsersBalancerIsListedAndUsed() {
    assertThat(CommandOutcome.of("balancers --class-path", classes).succeeded().out())
        .contains("huddle");
    assertThat(
            run("stencil --chares 4 --machine mesh:4 --steps 2 --balance-every 1 --balancer huddle")
                .succeeded()
                .out())
        .containsPattern("1-2 +4\\.000 ");
  }

  @Test
  void aBalancerIsToldTheSamePastLiveAndOnARecording(@TempDir Path folder) {
    run("stencil --chares 4 --machine mesh:2 --hotspot --load declared --steps 8 --balance-every 2 --balancer witness --record "
            + folder)
        .succeeded();
    String live = System.clearProperty("witness.6");

    CommandOutcome.of("compare --phase 2 --balancers witness --class-path", classes, folder)
        .succeeded();

    assertThat(System.clearProperty("witness.6")).contains("[6, 4, 2]").isEqualTo(live);
  }

  @Test
  void aCharesExceptionShowsWhereItWasInTheUsersCodeAlone() {
    CommandOutcome outcome = run("Samples$Throwing");

    assertThat(outcome.status()).isEqualTo(1);
    assertThat(outcome.err())
        .contains("poke", "NumberFormatException", "(Samples.java:")
        .doesNotContain("dev.chareot", "Integer.java")
        .hasLineCount(2);
  }

  @Test
  void runningOutOfMemorySaysHowToRaiseTheHeap() {
    CommandOutcome outcome = run("Samples$Greedy");

    assertThat(outcome.status()).isEqualTo(1);
    assertThat(outcome.err()).contains("out of memory", "-Xmx").hasLineCount(1);
  }

  private static CommandOutcome run(String line) {
    return CommandOutcome.of("run " + line + " --class-path", classes);
  }
}
