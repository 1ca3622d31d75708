package dev.chareot.runtime.cluster;

import static dev.chareot.runtime.cluster.Witness.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chareot.runtime.Callback;
import dev.chareot.runtime.Channel;
import dev.chareot.runtime.Chare;
import dev.chareot.runtime.Job;
import dev.chareot.runtime.Program;
import dev.chareot.runtime.ReadOnly;
import dev.chareot.runtime.Reducers;
import dev.chareot.runtime.Settings;
import dev.chareot.runtime.Shape;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Finished runs whose programs take a value in each step, and that go on to a later step. */
class ExtensionTest {
  @TempDir Path folder;

  /** Who starts a step. */
  enum Pace {
    /** The chares, each when it is resumed. */
    CHARES,
    /** The chares, but they end it only once the program has answered their value. */
    ANSWERED,
    PROGRAM
  }

  interface Cell {
    void work(Callback<Long> sum);

    void endStep();

    void report(Callback<Long> total);
  }

  static final class CellChare extends Chare implements Cell {
    private final ReadOnly<Integer> steps;
    private final Pace pace;
    private final Channel<Long> sums;
    private long total;

    CellChare(ReadOnly<Integer> steps, Pace pace, Channel<Long> sums) {
      this.steps = steps;
      this.pace = pace;
      this.sums = sums;
    }

    @Override
    protected void onCreate() {
      onResume();
    }

    @Override
    protected void onResume() {
      if (pace != Pace.PROGRAM && currentStep() < steps.get()) {
        work(sums);
      }
    }

    @Override
    public void work(Callback<Long> sum) {
      total += currentStep();
      contribute(Reducers.SUM_LONG, (long) currentStep(), sum);
      if (pace != Pace.ANSWERED) {
        sync();
      }
    }

    @Override
    public void endStep() {
      sync();
    }

    /** It spoils the state, so a checkpoint that came after it would show. */
    @Override
    public void report(Callback<Long> to) {
      contribute(Reducers.SUM_LONG, total, to);
      total = -1000;
    }
  }

  record Summing(Pace pace) implements Program<Long> {
    @Override
    public Long run(Job job) {
      ReadOnly<Integer> steps = job.readOnly(job.requestedSteps().orElseThrow());
      job.planSteps(steps.get());
      Channel<Long> sums = job.channel();
      Cell cells =
          job.createArray(Cell.class, Shape.of(4), i -> new CellChare(steps, pace, sums)).all();
      for (int step = 0; step < steps.get(); step++) {
        long sum = pace == Pace.PROGRAM ? job.<Long>ask(cells::work).join() : sums.take();
        job.out().println("sum " + sum);
        if (pace == Pace.ANSWERED) {
          cells.endStep();
        }
      }
      job.out().println("done");
      return job.<Long>ask(cells::report).join();
    }
  }

  /** It has taken its last value, and waits for quiescence, well before the last step. */
  static final class Sampling implements Program<List<Integer>> {
    static final int INTERVAL = 5;

    @Override
    public List<Integer> run(Job job) {
      ReadOnly<Integer> steps = job.readOnly(job.requestedSteps().orElseThrow());
      job.planSteps(steps.get());
      Channel<Integer> samples = job.channel();
      job.createArray(Runnable.class, Shape.of(1), i -> new Sampler(steps, samples)).all().run();
      List<Integer> taken = new ArrayList<>();
      for (int step = 0; step < steps.get(); step += INTERVAL) {
        taken.add(samples.take());
      }
      job.awaitQuiescence();
      return taken;
    }
  }

  static final class Sampler extends Chare implements Runnable {
    private final ReadOnly<Integer> steps;
    private final Channel<Integer> samples;

    Sampler(ReadOnly<Integer> steps, Channel<Integer> samples) {
      this.steps = steps;
      this.samples = samples;
    }

    @Override
    public void run() {
      onResume();
    }

    @Override
    protected void onResume() {
      if (currentStep() < steps.get()) {
        if (currentStep() % Sampling.INTERVAL == 0) {
          samples.send(currentStep());
        }
        sync();
      }
    }
  }

  @Test
  void aRunWhoseProgramTakesAValueEveryFewStepsIsExtended() {
    Settings settings = new Witness().settings.chaos(1).checkpointTo(folder).restartFrom(folder);

    assertThat(run(settings.steps(10), new Sampling()).result()).containsExactly(0, 5);
    assertThat(run(settings.steps(20), new Sampling()).result()).containsExactly(0, 5, 10, 15);
  }

  @ParameterizedTest
  @EnumSource(Pace.class)
  void aFinishedRunIsExtendedWithNoLineLost(Pace pace) {
    for (int seed = 0; seed <= 6; seed++) {
      Path saved = folder.resolve("seed " + seed);
      int before = 0;
      for (int steps : new int[] {1, 6, 7, 12}) {
        Witness witness = new Witness();
        witness.settings.steps(steps).checkpointTo(saved).restartFrom(saved);
        if (seed > 0) {
          witness.settings.chaos(seed);
        }

        assertThat(run(witness.settings, new Summing(pace)).result())
            .as("seed %d", seed)
            .isEqualTo(2L * steps * (steps - 1));
        List<String> fresh = IntStream.range(before, steps).mapToObj(n -> "sum " + 4 * n).toList();
        assertThat(witness.lines()).containsSequence(fresh).endsWith("done");
        before = steps;
      }
    }
  }
}
