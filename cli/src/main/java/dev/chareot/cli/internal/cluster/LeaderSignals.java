package dev.chareot.cli.internal.cluster;

import dev.chareot.runtime.Chareot;
import dev.chareot.runtime.RunObserver;
import dev.chareot.runtime.RunReport;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Makes Ctrl-C and SIGTERM stop a leader's run with a checkpoint. It observes the run, since one
 * that has yet to take steps is not worth waiting for.
 */
public final class LeaderSignals implements RunObserver {
  private final Consumer<String> notices;
  private volatile boolean takesSteps;

  /** Creates the observer. The {@code notices} get lines for standard error. */
  public LeaderSignals(Consumer<String> notices) {
    this.notices = notices;
  }

  /** Does a run. With no folder for checkpoints, a signal ends the JVM at once. */
  public RunReport<?> during(Chareot chareot, boolean hasFolder, Supplier<RunReport<?>> run) {
    try (SignalHandlers signals = new SignalHandlers()) {
      if (hasFolder) {
        GracefulStopHandler stop =
            new GracefulStopHandler(chareot::requestStop, "taking a checkpoint", notices);
        BooleanSupplier ifWorthWaiting = () -> takesSteps && stop.getAsBoolean();
        signals
            .handle(SignalHandlers.CTRL_C, ifWorthWaiting)
            .handle(SignalHandlers.TERMINATE, ifWorthWaiting);
      }
      return run.get();
    }
  }

  @Override
  public void stepsPlanned(int steps) {
    takesSteps = true;
  }

  @Override
  public void stepReached(int step) {
    takesSteps = true;
  }

  @Override
  public void warning(String message) {}
}
