package dev.chareot.runtime.cluster;

import static dev.chareot.runtime.cluster.Witness.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.chareot.machine.Machine;
import dev.chareot.runtime.Callback;
import dev.chareot.runtime.Channel;
import dev.chareot.runtime.Chare;
import dev.chareot.runtime.Group;
import dev.chareot.runtime.Job;
import dev.chareot.runtime.Program;
import dev.chareot.runtime.RunReport;
import dev.chareot.runtime.Settings;
import dev.chareot.runtime.Shape;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Programs that would not do the same again by themselves, when they are run up to a checkpoint.
 */
class RerunTest {
  private static final int STEPS = 9;

  @TempDir Path folder;
  private final Witness witness = new Witness();

  interface Tally {
    void add(int amount);

    void echo(int value, Callback<Integer> reply);

    void showThread(Callback<Object> reply);

    void walk(Callback<Integer> afterEachStep);
  }

  static final class TallyChare extends Chare implements Tally {
    private int total;
    private Callback<Integer> listener;

    @Override
    public void add(int amount) {
      total += amount;
    }

    @Override
    public void echo(int value, Callback<Integer> reply) {
      reply.send(value);
    }

    @Override
    public void showThread(Callback<Object> reply) {
      reply.send(Thread.currentThread());
    }

    @Override
    public void walk(Callback<Integer> afterEachStep) {
      listener = afterEachStep;
      onResume();
    }

    @Override
    protected void onResume() {
      if (currentStep() < STEPS) {
        listener.send(total);
        sync();
      }
    }
  }

  static final class Greeter extends Chare implements Runnable {
    private final Callback<Boolean> greeted;

    Greeter(Callback<Boolean> greeted) {
      this.greeted = greeted;
    }

    @Override
    protected void onCreate() {
      greeted.send(true);
    }

    @Override
    public void run() {}
  }

  @Test
  void aGroupThatTakesStepsIsNotGrown() {
    Program<Integer> program =
        job -> {
          job.planSteps(STEPS);
          Channel<Integer> steps = job.channel();
          job.createGroup(Tally.class, processor -> new TallyChare()).all().walk(steps);
          return Stream.generate(steps::take).limit(2L * STEPS).toList().size();
        };
    Witness.run(witness.settings.checkpointTo(folder).checkpointEvery(5), program);
    Settings larger = new Witness().settings.restartFrom(folder).workers(3).jvms(2).chaos(1);
    RunReport<Integer> report = Witness.run(larger, program);
    assertThat(report.steps()).isEqualTo(STEPS);
    assertThat(report.workers()).isEqualTo(2);
    assertThatThrownBy(() -> Witness.run(larger.machine(Machine.parse("torus:3", 1)), program))
        .hasMessageContaining("cannot grow past 2 processors");
  }

  @Test
  void joiningAnAnswerFromBeforeTheCheckpointStillStartsTheChares() {
    Program<Integer> program =
        job -> {
          job.planSteps(STEPS);
          job.<Boolean>ask(
                  greeted ->
                      job.createArray(Runnable.class, Shape.of(1), only -> new Greeter(greeted)))
              .join();
          Tally tally = newTally(job);
          tally.add(7);
          return walk(job, tally);
        };
    run(writing(), program);

    assertThat(run(restarting(), program).result()).isEqualTo(7);
  }

  static final class Introducer extends Chare implements Runnable {
    private final Callback<Object> introduced;

    Introducer(Callback<Object> introduced) {
      this.introduced = introduced;
    }

    @Override
    protected void onCreate() {
      introduced.send(self(Runnable.class));
    }

    @Override
    public void run() {}
  }

  @Test
  void anAnswerMayNameACollectionThatWasMadeAfterItsQuestion() {
    Program<Integer> program =
        job -> {
          job.planSteps(STEPS);
          Object met =
              job.<Object>ask(
                      reply ->
                          job.createArray(
                              Runnable.class, Shape.of(1), only -> new Introducer(reply)))
                  .join();
          ((Runnable) met).run();
          return walk(job, newTally(job));
        };
    run(writing(), program);

    assertThat(run(restarting(), program).result()).isZero();
  }

  @Test
  void aGroupThatHasGrownDoublesNoMessageAndIsThenSeenWhole() {
    Program<List<Integer>> program =
        job -> {
          job.planSteps(STEPS);
          Channel<Boolean> greetings = job.channel();
          Group<Runnable> group = job.createGroup(Runnable.class, each -> new Greeter(greetings));
          Tally tally = newTally(job);
          for (int member = 0; member < group.size(); member++) {
            group.at(member).run();
          }
          tally.add(7);
          return List.of(walk(job, tally), group.size());
        };
    run(writing().machine(Machine.parse("torus:2", 1)), program);

    Settings larger = writing().restartFrom(folder.resolve("step-0000000004.checkpoint"));
    assertThat(run(larger.machine(Machine.parse("torus:4", 1)), program).result())
        .containsExactly(7, 4);
    Settings largest = restarting().machine(Machine.parse("torus:6", 1));
    assertThat(run(largest, program).result()).containsExactly(7, 6);
  }

  @Test
  void aRestartDoesNotUndoACancellation() {
    Program<Boolean> program =
        job -> {
          job.planSteps(STEPS);
          Channel<Integer> totals = job.channel();
          newTally(job).walk(totals);
          totals.take();
          totals.take();
          job.cancel();
          return true;
        };
    for (int seed = 1; seed <= 8; seed++) {
      Path saved = folder.resolve("seed " + seed);
      run(writing().checkpointTo(saved).checkpointEvery(1).chaos(seed), program);

      assertThat(run(restarting().restartFrom(saved), program).steps()).isLessThan(STEPS);
    }
  }

  @Test
  void aStageThatAsksInTurnIsReplayed() {
    Program<Integer> program =
        job -> {
          job.planSteps(STEPS);
          Tally tally = newTally(job);
          int second = echo(job, tally, 1).thenCompose(first -> echo(job, tally, first + 1)).join();
          return second + walk(job, tally);
        };
    run(writing(), program);

    assertThat(run(restarting(), program).result()).isEqualTo(2);
  }

  /** A replay would run the stage first, and hand each of the two futures the other's value. */
  @Test
  void aStageThatAsksOutOfTurnEndsTheRunAtItsNextCheckpoint() {
    Program<List<Integer>> program =
        job -> {
          job.planSteps(STEPS);
          Tally tally = newTally(job);
          CompletableFuture<Integer> late =
              echo(job, tally, 1).thenCompose(first -> echo(job, tally, 2));
          CompletableFuture<Integer> early = echo(job, tally, 3);
          return List.of(late.join(), early.join(), walk(job, tally));
        };

    assertThatThrownBy(() -> run(writing(), program))
        .hasMessageContainingAll("stopped at step 4", "a stage of a future");
  }

  @Test
  void aValueThatCannotBeKeptEndsTheRunAtItsNextCheckpoint() {
    Program<Integer> program =
        job -> {
          job.planSteps(STEPS);
          Tally tally = newTally(job);
          job.ask(tally::showThread).join();
          return walk(job, tally);
        };

    assertThatThrownBy(() -> run(witness.settings.checkpointEvery(4), program))
        .hasMessageContainingAll("stopped at step 4", "java.lang.Thread");
  }

  @Test
  void aCheckpointTakenWhileTheProgramCatchesUpRepeatsNoLine() {
    Witness second = new Witness();
    Program<Boolean> program =
        job -> {
          job.planSteps(STEPS);
          Channel<Integer> totals = job.channel();
          newTally(job).walk(totals);
          if (job.restoredStep() == 4) {
            await().until(() -> second.checkpoints.contains(8));
          }
          for (int step = 0; step < STEPS; step++) {
            totals.take();
            job.out().println("step " + step);
          }
          return true;
        };
    run(writing(), program);
    second.settings.restartFrom(folder.resolve("step-0000000004.checkpoint"));
    run(second.settings.checkpointTo(folder).checkpointEvery(4), program);

    Witness third = new Witness();
    run(third.settings.restartFrom(folder), program);

    assertThat(third.lines()).contains("step 8").doesNotContain("step 0");
  }

  private Settings writing() {
    return witness.settings.checkpointTo(folder).checkpointEvery(4).chaos(1);
  }

  private Settings restarting() {
    return new Witness().settings.restartFrom(folder).chaos(2);
  }

  private static Tally newTally(Job job) {
    return job.createArray(Tally.class, Shape.of(1), only -> new TallyChare()).at(0);
  }

  private static CompletableFuture<Integer> echo(Job job, Tally tally, int value) {
    return job.ask(reply -> tally.echo(value, reply));
  }

  /** Takes every step, and returns the total that the chare had in the last. */
  private static int walk(Job job, Tally tally) {
    Channel<Integer> totals = job.channel();
    tally.walk(totals);
    for (int step = 1; step < STEPS; step++) {
      totals.take();
    }
    return totals.take();
  }
}
