package dev.chareot.monitoring.internal.meters;

import dev.chareot.runtime.Phase;
import dev.chareot.runtime.observation.PhaseView;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** The gauges that show the latest phase. It is thread-safe. */
public final class PhaseMeters {
  private static final int PHASES_SEARCHED = 64;
  private static final double MS_PER_SECOND = 1e3;

  private final MeterRegistrar meters;
  private volatile @Nullable Phase latest;

  /** The latest finished phases, newest first. Predictions arrive a few phases late. */
  private final Deque<Phase> finished = new ArrayDeque<>();

  public PhaseMeters(MeterRegistrar meters) {
    this.meters = meters;
    add("imbalance", null, "Heaviest processor's load over the mean", Phase::imbalance);
    add("hop", "bytes", "Bytes times modelled hops in one step", Phase::hopBytes);
    add("hops.per.byte", null, "Modelled hops of the mean byte", Phase::hopsPerByte);
    add("link.max", "bytes", "Bytes on the busiest modelled link in one step", Phase::maxLinkBytes);
    meters.gauge(
        "step.predicted",
        "seconds",
        "Time of a step on the modelled machine",
        this::predictedSeconds);
  }

  private void add(
      String name, @Nullable String unit, String description, ToDoubleFunction<Phase> figure) {
    meters.gauge(
        name,
        unit,
        description,
        () -> {
          Phase phase = latest;
          return phase == null ? Double.NaN : figure.applyAsDouble(phase);
        });
  }

  private synchronized double predictedSeconds() {
    return finished.stream()
        .flatMap(phase -> phase.prediction().stream())
        .findFirst()
        .map(prediction -> prediction.stepMs() / MS_PER_SECOND)
        .orElse(Double.NaN);
  }

  public synchronized void show(PhaseView view) {
    latest = view.phase();
    if (view.finished()) {
      finished.addFirst(view.phase());
    }
    if (finished.size() > PHASES_SEARCHED) {
      finished.removeLast();
    }
  }

  public synchronized void reset() {
    latest = null;
    finished.clear();
  }
}
