package dev.chareot.runtime;

import dev.chareot.runtime.internal.job.ActiveRuns;
import dev.chareot.runtime.internal.job.RunSupervisor;
import dev.chareot.runtime.internal.model.RunConfiguration;
import dev.chareot.runtime.internal.simulation.FrameCounter;
import dev.chareot.runtime.internal.simulation.SimulatedHost;
import java.util.List;

/** Runs a program on many simulated JVMs, with delays but no faults, and counts their frames. */
public final class CountedRun {
  private static final long SEED = 1;

  private CountedRun() {}

  public static <R> RunReport<R> run(Settings settings, Program<R> program, FrameCounter counter) {
    RunConfiguration frozen = settings.chaos(SEED).freeze();
    return RunSupervisor.run(
        frozen,
        new SimulatedHost(frozen, counter),
        program,
        List.of(),
        () -> false,
        new ActiveRuns());
  }
}
