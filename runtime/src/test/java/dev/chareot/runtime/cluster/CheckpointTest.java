package dev.chareot.runtime.cluster;

import static dev.chareot.runtime.cluster.Witness.harvestAfter;
import static dev.chareot.runtime.cluster.Witness.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chareot.balancers.Balancers;
import dev.chareot.machine.Machine;
import dev.chareot.runtime.BadInputException;
import dev.chareot.runtime.Channel;
import dev.chareot.runtime.Chare;
import dev.chareot.runtime.Chareot;
import dev.chareot.runtime.CountedRun;
import dev.chareot.runtime.Job;
import dev.chareot.runtime.LoadSource;
import dev.chareot.runtime.Phase;
import dev.chareot.runtime.Program;
import dev.chareot.runtime.RunFailedException;
import dev.chareot.runtime.RunReport;
import dev.chareot.runtime.Settings;
import dev.chareot.runtime.Shape;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CheckpointTest {
  private static final Orchard.Harvest HARVEST = harvestAfter(Orchard.STEPS);

  @TempDir Path folder;

  private final Witness witness = new Witness();

  @ParameterizedTest
  @CsvSource({"1, 1, torus:2", "3, 1, torus:3x3", "1, 3, torus:4x2", "2, 2, torus:2x2"})
  void aRunGoesOnWithOtherWorkersJvmsAndMachines(int workers, int jvms, String machine) {
    writeCheckpoints(7, 3);
    RunReport<Orchard.Harvest> report =
        run(
            witness
                .settings
                .restartFrom(folder)
                .workers(workers)
                .jvms(jvms)
                .machine(Machine.parse(machine, 1))
                .chaos(workers),
            new Orchard());
    assertThat(report.result()).isEqualTo(HARVEST);
    assertThat(report.steps()).isEqualTo(Orchard.STEPS);
    assertThat(report.phases()).extracting(Phase::step).containsExactly(6, 8, 10);
    assertThat(witness.lines()).containsExactly("grown");
    assertThat(witness.warnings).isEmpty();
  }

  @Test
  void aRestartOnTheSameMachineKeepsTheMapping() {
    Settings first =
        new Witness().settings.machine(Machine.parse("torus:4", 1)).load(LoadSource.DECLARED);
    RunReport<?> whole =
        run(first.balanceEvery(6).checkpointTo(folder).checkpointEvery(6), new Orchard());
    Settings second =
        witness
            .settings
            .machine(Machine.parse("torus:4", 1))
            .load(LoadSource.DECLARED)
            .balanceEvery(6);
    RunReport<?> rest = run(second.restartFrom(fileOf(6)), new Orchard());
    assertThat(rest.phases().get(0).imbalance()).isEqualTo(whole.phases().get(1).imbalance());
    assertThat(rest.chares()).isEqualTo(whole.chares());
  }

  @Test
  void aFinishedRunCanBeExtendedOrJustReported() {
    run(new Witness().settings.steps(5).checkpointTo(folder), new Orchard());
    assertThat(run(new Witness().settings.steps(5).restartFrom(folder), new Orchard()).result())
        .isEqualTo(harvestAfter(5));
    witness.settings.restartFrom(folder).checkpointTo(folder);
    assertThat(run(witness.settings, new Orchard()).result()).isEqualTo(HARVEST);
    assertThat(witness.checkpoints).containsExactly(Orchard.STEPS);
  }

  @ParameterizedTest
  @ValueSource(strings = {"none", "greedy"})
  void checkpointsKeepTheirOwnPeriodWhateverTheBalancingDoes(String balancer) {
    witness
        .settings
        .balancer(Balancers.named(balancer, getClass().getClassLoader()))
        .balanceAutomatically();
    RunReport<?> report =
        run(witness.settings.steps(50).checkpointTo(folder).checkpointEvery(7), new Orchard());
    assertThat(report.result()).isEqualTo(harvestAfter(50));
    assertThat(witness.checkpoints).containsExactly(7, 14, 21, 28, 35, 42, 49);
    assertThat(report.phases()).allMatch(phase -> phase.step() % 5 == 0);
    assertThat(folder.toFile().list((in, name) -> name.startsWith("step")))
        .containsExactlyInAnyOrder(nameOf(42), nameOf(49));
  }

  @Test
  void oneCommandStartsASeriesOfJobsAndContinuesIt() {
    Path fresh = folder.resolve("new");
    witness.settings.checkpointTo(fresh).restartFrom(folder.resolve("./new"));
    assertThat(run(witness.settings.steps(4), new Orchard()).phases().get(0).step()).isZero();
    assertThat(run(witness.settings.steps(8), new Orchard()).phases().get(0).step()).isEqualTo(4);
    assertThat(witness.warnings).singleElement().asString().contains("holds no checkpoint yet");
  }

  static final class StubbornChare extends Chare implements Runnable {
    private final int steps;

    StubbornChare(int steps) {
      this.steps = steps;
    }

    @Override
    public void run() {
      onResume();
    }

    @Override
    protected void onResume() {
      if (currentStep() < steps) {
        sync();
      }
    }
  }

  @Test
  void charesThatKeepTheOldLastStepAreNotTakenForFinished() {
    Program<Boolean> program =
        job -> {
          int steps = job.requestedSteps().orElseThrow();
          job.planSteps(steps);
          job.createArray(Runnable.class, Shape.of(2), index -> new StubbornChare(steps))
              .all()
              .run();
          return true;
        };
    run(witness.settings.steps(4).checkpointTo(folder), program);
    assertThatThrownBy(() -> run(witness.settings.steps(8).restartFrom(folder), program))
        .hasMessageContaining("keep the last step in a read-only value");
  }

  @Test
  void aStopRequestEndsTheRunWithACheckpoint() {
    try (Chareot chareot = Chareot.start(new Witness().settings.checkpointTo(folder).chaos(1))) {
      Orchard orchard = new Orchard(taken -> chareot.requestStop());
      assertThatThrownBy(() -> chareot.run(orchard))
          .isInstanceOf(RunFailedException.class)
          .hasMessageContainingAll("stopped at step", "--restart " + folder);
    }
    assertThat(run(witness.settings.restartFrom(folder), new Orchard()).result())
        .isEqualTo(HARVEST);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void theGoldenCheckpointOfEachVersionStillRestarts(int version) throws Exception {
    Path golden =
        Path.of(getClass().getResource("orchard-version-" + version + ".checkpoint").toURI());
    RunReport<Orchard.Harvest> report = run(witness.settings.restartFrom(golden), new Orchard());
    assertThat(report.result()).isEqualTo(HARVEST);
    assertThat(report.phases().get(0).step()).isEqualTo(6);
  }

  /** Both the manifest and the shards are covered by checksums. */
  @ParameterizedTest
  @ValueSource(strings = {"manifest", "shard-0", "shard-1"})
  void aDamagedCheckpointIsRefusedByNameAndTheOneBeforeItRestarts(String part) throws IOException {
    writeCheckpoints(7, 3);
    Path file = fileOf(6).resolve(part);
    byte[] whole = Files.readAllBytes(file);
    SplittableRandom random = new SplittableRandom(1);
    for (int trial = 0; trial < 120; trial++) {
      int at = trial < 40 ? trial : random.nextInt(whole.length);
      byte[] damaged = Arrays.copyOf(whole, trial % 4 == 0 ? at : whole.length);
      if (at < damaged.length) {
        damaged[at] ^= (byte) (1 << random.nextInt(Byte.SIZE));
      }
      Files.write(file, damaged);
      assertRefused(
          new Witness().settings.restartFrom(fileOf(6)).chaos(1),
          "cannot restart from " + fileOf(6));
    }
    RunReport<Orchard.Harvest> report = run(witness.settings.restartFrom(folder), new Orchard());
    assertThat(report.result()).isEqualTo(HARVEST);
    assertThat(report.phases().get(0).step()).isEqualTo(3);
    assertThat(witness.warnings).singleElement().asString().contains(nameOf(6));
  }

  @ParameterizedTest
  @ValueSource(strings = {"manifest", "shard-1"})
  void aCheckpointThatLacksAPartIsRefusedWithThatPartsName(String part) throws IOException {
    writeCheckpoints(7, 3);
    Files.delete(fileOf(6).resolve(part));
    assertRefused(witness.settings.restartFrom(fileOf(6)), "its " + part + " is missing");
  }

  @Test
  void aShardOfAnotherCheckpointIsRefused() throws IOException {
    writeCheckpoints(7, 3);
    Files.copy(
        fileOf(3).resolve("shard-1"),
        fileOf(6).resolve("shard-1"),
        StandardCopyOption.REPLACE_EXISTING);
    assertRefused(witness.settings.restartFrom(fileOf(6)), "its shard-1 ");
  }

  @Test
  void aManifestAloneIsNoCheckpoint() {
    writeCheckpoints(7, 3);
    assertRefused(
        witness.settings.restartFrom(fileOf(6).resolve("manifest")), "name the whole folder");
  }

  @ParameterizedTest
  @CsvSource({"3, 1", "2, 2"})
  void aCheckpointIsAManifestAndAShardForEachWorker(int workers, int jvms) throws IOException {
    Settings settings = new Witness().settings.workers(workers).jvms(jvms).steps(4);
    CountedRun.run(
        settings.checkpointTo(folder).checkpointEvery(4),
        new Orchard(),
        (from, to, envelopes, bytes) -> {});
    try (Stream<Path> files = Files.list(fileOf(4))) {
      assertThat(files.map(file -> file.getFileName().toString()))
          .containsExactlyInAnyOrderElementsOf(
              Stream.concat(
                      Stream.of("manifest"),
                      IntStream.range(0, workers * jvms).mapToObj(worker -> "shard-" + worker))
                  .toList());
    }
  }

  @Test
  void aCheckpointRestartsUnderAnotherName(@TempDir Path elsewhere) throws IOException {
    writeCheckpoints(7, 3);
    Path renamed = Files.move(fileOf(6), elsewhere.resolve("kept"));
    assertThat(run(witness.settings.restartFrom(renamed), new Orchard()).result())
        .isEqualTo(HARVEST);
  }

  @Test
  void deletingAnOldCheckpointSparesAUsersFileInItsFolder() throws IOException {
    writeCheckpoints(4, 3);
    Path notes = Files.writeString(fileOf(3).resolve("notes.txt"), "mine");
    run(
        witness.settings.restartFrom(folder).checkpointTo(folder).checkpointEvery(3),
        new Orchard());
    assertThat(notes).hasContent("mine");
    assertThat(fileOf(3).resolve("manifest")).doesNotExist();
    assertThat(witness.warnings).isEmpty();
  }

  @Test
  void replacingALaterCheckpointSparesAUsersFileInItsFolder() throws IOException {
    writeCheckpoints(7, 3);
    Path notes = Files.writeString(fileOf(6).resolve("notes.txt"), "mine");
    witness.settings.restartFrom(fileOf(3)).checkpointTo(folder).checkpointEvery(3);

    run(witness.settings.steps(7), new Orchard());

    assertThat(witness.warnings).isEmpty();
    assertThat(notes).hasContent("mine");
    assertThat(folder).isDirectoryNotContaining("glob:**/unfinished*");
    assertThat(run(new Witness().settings.restartFrom(fileOf(6)), new Orchard()).result())
        .isEqualTo(HARVEST);
  }

  @Test
  void aUsersFilesWithTheNamesOfACheckpointsPartsDoNotMakeAFolderOne() throws IOException {
    Path manifest = Files.writeString(folder.resolve("manifest"), "mine");
    Path shard = Files.writeString(folder.resolve("shard-0"), "mine too");
    witness.settings.restartFrom(folder).checkpointTo(folder).checkpointEvery(3);

    assertThat(run(witness.settings, new Orchard()).result()).isEqualTo(HARVEST);

    assertThat(witness.warnings).singleElement().asString().contains("holds no checkpoint yet");
    assertThat(manifest).hasContent("mine");
    assertThat(shard).hasContent("mine too");
  }

  @Test
  void aCheckpointThatIsNamedByADotIsItsRunsOwnAndIsKept() {
    writeCheckpoints(4, 3);
    witness.settings.restartFrom(fileOf(3).resolve(".")).checkpointTo(folder).checkpointEvery(3);

    run(witness.settings.steps(7), new Orchard());

    assertThat(folder.toFile().list((in, name) -> name.startsWith("step")))
        .containsExactlyInAnyOrder(nameOf(3), nameOf(6));
  }

  @Test
  void noCheckpointsAreWrittenIntoACheckpoint() {
    writeCheckpoints(4, 3);

    assertRefused(
        witness.settings.restartFrom(fileOf(3)).checkpointTo(fileOf(3)), "is itself a checkpoint");
  }

  /**
   * A chare that is always one sync ahead, so that it is restored having reached the next barrier
   * too.
   */
  static final class EagerChare extends Chare implements Runnable {
    static final int STEPS = 6;

    private transient double[] place = {0};
    private int syncs;

    @Override
    public void run() {
      onResume();
      onResume();
    }

    @Override
    protected void onResume() {
      if (syncs++ < STEPS) {
        sync();
      }
    }

    @Override
    protected void afterMove() {
      place = new double[] {0};
    }

    @Override
    protected double[] position() {
      return place.clone();
    }
  }

  @Test
  void aRestoredChareRebuildsItsFieldsBeforeABalancerAsksForItsPosition() {
    Program<Boolean> program =
        job -> {
          job.planSteps(EagerChare.STEPS);
          job.createArray(Runnable.class, Shape.of(2), index -> new EagerChare()).all().run();
          return true;
        };
    run(new Witness().settings.balanceEvery(1).checkpointTo(folder).checkpointEvery(3), program);

    RunReport<Boolean> report =
        run(witness.settings.balanceEvery(1).restartFrom(fileOf(3)), program);

    assertThat(report.steps()).isEqualTo(EagerChare.STEPS);
  }

  @Test
  void whatADeadRunLeftUnfinishedIsReplaced() throws IOException {
    Path left = Files.createDirectories(folder.resolve("unfinished-00000000000000a7"));
    Files.writeString(left.resolve("shard-0"), "half");
    Path users = Files.writeString(folder.resolve("unfinished-2024"), "notes");
    run(witness.settings.steps(4).checkpointTo(folder).checkpointEvery(3), new Orchard());
    assertThat(witness.warnings).isEmpty();
    assertThat(left).doesNotExist();
    assertThat(users).hasContent("notes");
    assertThat(fileOf(3).resolve("manifest")).exists();
  }

  @Test
  void aCheckpointThatCannotBeWrittenLeavesTheLastOneWhole() throws IOException {
    writeCheckpoints(4, 3);
    blockCheckpointsAt(6, 9, 12);
    witness.settings.restartFrom(fileOf(3)).checkpointTo(folder).checkpointEvery(3);
    assertThat(run(witness.settings, new Orchard()).result()).isEqualTo(HARVEST);
    assertThat(witness.warnings)
        .hasSize(3)
        .first()
        .asString()
        .startsWith("no checkpoint at step 6");
    assertThat(run(new Witness().settings.restartFrom(folder), new Orchard()).result())
        .isEqualTo(HARVEST);
  }

  @Test
  void theThirdSkippedCheckpointInARowEndsTheRunWithTheLastGoodOne() throws IOException {
    writeCheckpoints(4, 3);
    blockCheckpointsAt(4, 6, 8);
    witness.settings.restartFrom(fileOf(3)).checkpointTo(folder).checkpointEvery(2);
    assertThatThrownBy(() -> run(witness.settings, new Orchard()))
        .isInstanceOf(RunFailedException.class)
        .hasMessageContainingAll("stopped at step 8", "cannot be written", nameOf(3));
    assertThat(witness.warnings).hasSize(2);
  }

  @Test
  void aRestartThatIsNotOfTheSameWorkIsRefused() {
    assertRefused(new Witness().settings.restartFrom(folder), "it holds no checkpoint");
    assertRefused(new Witness().settings.restartFrom(folder.resolve("none")), "no such folder");
    writeCheckpoints(7, 3);
    assertRefused(new Witness().settings.restartFrom(folder).steps(5), "past --steps");
    assertRefused(new Witness().settings.checkpointTo(folder), "holds another run's checkpoints");
    Settings restart = witness.settings.restartFrom(folder);
    assertThatThrownBy(() -> run(restart, new Orchard(), "--more"))
        .hasMessageContaining("give those, or none");
    assertThatThrownBy(() -> run(restart, job -> 1))
        .hasMessageContaining("it is of " + Orchard.class.getName());
  }

  interface Clock {
    void start(Channel<long[]> ticks);
  }

  static final class ClockChare extends Chare implements Clock {
    private Channel<long[]> ticks;

    @Override
    public void start(Channel<long[]> channel) {
      ticks = channel;
      onResume();
    }

    @Override
    protected void onResume() {
      if (currentStep() < Listener.TICKS) {
        long[] tick = new long[Listener.TICK_LENGTH];
        Arrays.fill(tick, (-currentStep() - 1L) << 40);
        ticks.send(tick);
        sync();
      }
    }
  }

  /** Takes a large value in each step, and sends only after it has resumed. */
  record Listener(int extraChannels) implements Program<Long> {
    static final int TICKS = 60;
    static final int TICK_LENGTH = 1000;

    record Progress(int ticks, long sum) {}

    @Override
    public Long run(Job job) {
      job.planSteps(TICKS);
      Channel<long[]> ticks = job.channel();
      IntStream.range(0, extraChannels).forEach(extra -> job.channel());
      Clock clock = job.createArray(Clock.class, Shape.of(1), only -> new ClockChare()).at(0);
      Progress progress = job.resume(Progress.class).orElse(null);
      if (progress == null) {
        clock.start(ticks);
        progress = new Progress(0, 0);
      }
      while (progress.ticks() < TICKS) {
        Progress next =
            new Progress(progress.ticks() + 1, progress.sum() + (ticks.take()[0] >> 40));
        job.bookmark(() -> next);
        progress = next;
      }
      return progress.sum();
    }
  }

  @Test
  void bookmarksKeepCheckpointsSmallAndARestartSkipsToOne() throws IOException {
    run(witness.settings.checkpointTo(folder).checkpointEvery(25).chaos(1), new Listener(0));
    assertThat(Files.size(fileOf(50).resolve("manifest")))
        .isLessThan(5L * Listener.TICK_LENGTH * Long.BYTES);
    Settings restart = new Witness().settings.restartFrom(folder);
    assertThat(run(restart, new Listener(0)).result())
        .isEqualTo(-Listener.TICKS * (Listener.TICKS + 1) / 2);
    assertThatThrownBy(() -> run(restart, new Listener(1)))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("but this one makes");
  }

  /** Makes a read-only value in each step, and makes all but {@code forgotten} again. */
  record Definer(int forgotten) implements Program<Integer> {
    @Override
    public Integer run(Job job) {
      job.planSteps(Listener.TICKS);
      Channel<long[]> ticks = job.channel();
      Clock clock = job.createArray(Clock.class, Shape.of(1), only -> new ClockChare()).at(0);
      int start =
          job.resume(Integer.class, made -> IntStream.range(forgotten, made).forEach(job::readOnly))
              .orElse(0);
      if (start == 0) {
        clock.start(ticks);
      }
      for (int tick = start; tick < Listener.TICKS; tick++) {
        ticks.take();
        int made = job.readOnly(tick).get() + 1;
        job.bookmark(() -> made);
      }
      return start;
    }
  }

  @Test
  void aRestartSkipsPastReadOnlyValuesIfItMakesThemAllAgain() {
    run(witness.settings.checkpointTo(folder).checkpointEvery(25).chaos(1), new Definer(0));
    Settings restart = new Witness().settings.restartFrom(folder);

    assertThat(run(restart, new Definer(0)).result()).isGreaterThan(25);
    assertThatThrownBy(() -> run(restart, new Definer(1)))
        .hasMessageContaining("read-only values between resume() and its bookmark");
  }

  /** Notes what the job says of itself, each time that it runs. */
  record Asker(List<String> answers) implements Program<Orchard.Harvest> {
    @Override
    public Orchard.Harvest run(Job job) throws Exception {
      answers.add("checkpoints " + job.takesCheckpoints() + ", again " + job.runsAgain());
      return new Orchard().run(job);
    }
  }

  @Test
  void aProgramKnowsWhetherItRunsAgainAndWhetherItMay() {
    Asker asker = new Asker(new ArrayList<>());
    run(new Witness().settings.steps(2), asker);
    run(new Witness().settings.steps(2).checkpointTo(folder), asker);
    run(new Witness().settings.steps(4).restartFrom(folder), asker);

    assertThat(asker.answers())
        .containsExactly(
            "checkpoints false, again false",
            "checkpoints true, again false",
            "checkpoints false, again true");
  }

  @Test
  void theSimulatorsJoinsLeavesAndLossesChangeNoResult() {
    int losses = 0;
    for (long seed = 1; seed <= Integer.getInteger("chareot.seeds", 24); seed++) {
      Witness lossy = new Witness();
      if (seed % 4 == 0) {
        lossy.settings.machine(Machine.parse("torus:3x3", 1));
      }
      lossy
          .settings
          .workers(seed % 5 == 0 ? 2 : 1)
          .jvms(3)
          .checkpointEvery(1 + (int) seed % 3)
          .chaos(seed);
      RunReport<Orchard.Harvest> report = run(lossy.settings, new Orchard());
      assertThat(report.result()).as("seed %d", seed).isEqualTo(HARVEST);
      assertThat(lossy.jvms).endsWith(report.jvms()).hasSizeGreaterThan(lossy.warnings.size());
      assertThat(lossy.warnings).allMatch(warning -> warning.startsWith("lost JVM"));
      losses += lossy.warnings.size();
    }
    assertThat(losses).isGreaterThan(10);
  }

  /** Puts a folder where each manifest belongs, and so looks like a damaged checkpoint. */
  private void blockCheckpointsAt(int... steps) throws IOException {
    for (int step : steps) {
      Files.createDirectories(fileOf(step).resolve("manifest/in the way"));
    }
  }

  private void writeCheckpoints(int steps, int every) {
    Settings settings = new Witness().settings.machine(Machine.parse("torus:2x2", 1));
    run(settings.steps(steps).checkpointTo(folder).checkpointEvery(every), new Orchard());
  }

  private static void assertRefused(Settings settings, String cause) {
    assertThatThrownBy(() -> run(settings, new Orchard()))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(cause);
  }

  private Path fileOf(int step) {
    return folder.resolve(nameOf(step));
  }

  private static String nameOf(int step) {
    return "step-%010d.checkpoint".formatted(step);
  }
}
