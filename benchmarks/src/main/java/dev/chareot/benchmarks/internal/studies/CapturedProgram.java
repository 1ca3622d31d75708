package dev.chareot.benchmarks.internal.studies;

import static java.util.Objects.requireNonNull;

import dev.chareot.balancers.LoadGraph;
import dev.chareot.balancers.Mapping;
import dev.chareot.balancers.Problem;
import dev.chareot.machine.Machine;
import dev.chareot.machine.Prediction;
import dev.chareot.machine.Timeline;
import dev.chareot.runtime.LoadSource;
import dev.chareot.runtime.Phase;
import dev.chareot.runtime.RunObserver;
import dev.chareot.runtime.Settings;
import dev.chareot.runtime.observation.Detail;
import dev.chareot.runtime.observation.PhaseView;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One phase of a real run, kept for a study as a graph to map and a timeline to replay. */
record CapturedProgram(LoadGraph graph, Timeline timeline) {
  private static final int PHASE_STEPS = 20;
  private static final int MOST_TRIALS = 6;

  /**
   * A trial that takes less than this fraction of the best time so far shows that the JIT compiler
   * is still at work.
   */
  private static final double STILL_WARMING = 0.9;

  /**
   * Captures the stencil. Its declared loads are exact, so they split the measured time among the
   * chares without noise.
   */
  static CapturedProgram stencil(String... arguments) {
    return warm(() -> capture(1, LoadSource.DECLARED, "stencil", arguments));
  }

  /** Captures molecular dynamics, decomposed for the given number of processors. */
  static CapturedProgram md(int processors, String... arguments) {
    return warm(() -> capture(processors, LoadSource.MEASURED, "md", arguments));
  }

  /** The measured work of a step. */
  double workMs() {
    return predict(Machine.parse("torus:1", 1), Mapping.of(new int[graph.chares()])).computeMs();
  }

  /** Repeats a capture until the compiler has stopped speeding it up, and keeps the fastest. */
  private static CapturedProgram warm(Supplier<CapturedProgram> capture) {
    CapturedProgram best = capture.get();
    for (int trial = 1; trial < MOST_TRIALS; trial++) {
      CapturedProgram next = capture.get();
      double share = next.workMs() / best.workMs();
      best = share < 1 ? next : best;
      if (share > STILL_WARMING) {
        break;
      }
    }
    return best;
  }

  /** Captures the second phase of a real run. */
  private static CapturedProgram capture(
      int processors, LoadSource load, String program, String... arguments) {
    SecondPhaseObserver phase = new SecondPhaseObserver();
    Settings settings =
        new Settings()
            .machine(Machine.local(processors))
            .workers(1)
            .seed(1)
            .load(load)
            .balancer(Problem::current)
            .balanceEvery(PHASE_STEPS)
            .steps(2 * PHASE_STEPS + 1)
            .observer(phase);
    SilentRunner.bundled(settings, program, arguments);
    return new CapturedProgram(requireNonNull(phase.graph), requireNonNull(phase.timeline));
  }

  /** Where a strategy puts the chares, starting afresh. */
  Mapping mapping(String strategy, Machine machine) {
    return SilentRunner.strategy(strategy).balance(Problem.builder(graph, machine).build());
  }

  Prediction predict(Machine machine, Mapping mapping) {
    return machine.network().orElseThrow().predict(timeline, mapping.toArray());
  }

  private static final class SecondPhaseObserver implements RunObserver {
    volatile @Nullable LoadGraph graph;
    volatile @Nullable Timeline timeline;

    @Override
    public Detail detail() {
      return Detail.SAMPLES;
    }

    @Override
    public boolean wantsTimelines() {
      return true;
    }

    @Override
    public void phaseSeen(PhaseView view) {
      if (view.finished() && view.phase().step() == PHASE_STEPS) {
        graph = view.graph();
      }
    }

    @Override
    public void phaseCaptured(Phase phase, Timeline captured) {
      if (phase.step() == PHASE_STEPS) {
        timeline = captured;
      }
    }
  }
}
