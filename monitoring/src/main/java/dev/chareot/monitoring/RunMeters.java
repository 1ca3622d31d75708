package dev.chareot.monitoring;

import dev.chareot.monitoring.internal.history.StepTimeSeries;
import dev.chareot.monitoring.internal.meters.ClusterMeters;
import dev.chareot.monitoring.internal.meters.MeterRegistrar;
import dev.chareot.monitoring.internal.meters.PhaseMeters;
import dev.chareot.monitoring.internal.meters.WorkerMeters;
import dev.chareot.runtime.RunObserver;
import dev.chareot.runtime.RunReport;
import dev.chareot.runtime.observation.Detail;
import dev.chareot.runtime.observation.PhaseView;
import dev.chareot.runtime.observation.Reading;
import dev.chareot.runtime.observation.RunSetup;
import dev.chareot.runtime.observation.WorkerSample;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.DoubleConsumer;

/**
 * Publishes runs as Micrometer meters, each tagged with the run's name. It observes one run at a
 * time, and prints warnings on standard error.
 *
 * <pre>{@code
 * try (RunMeters meters = new RunMeters(registry, "nightly");
 *     Chareot chareot = Chareot.start(new Settings().observer(meters))) {
 *   chareot.run(program);
 * }
 * }</pre>
 */
public final class RunMeters implements RunObserver, AutoCloseable {
  private static final double MS_PER_SECOND = 1e3;
  private static final double NANOS_PER_MS = 1e6;

  private final MeterRegistrar meters;
  private final boolean printsWarnings;
  private final WorkerMeters workers;
  private final PhaseMeters phases;
  private final MeterRegistrar.SettableGauge active;
  private final Counter migrations;
  private final Timer balancing;
  private final ClusterMeters cluster;
  private final Map<String, DoubleConsumer> programMeters = new ConcurrentHashMap<>();
  private StepTimeSeries stepTimes = new StepTimeSeries();
  private int step;

  /** Registers the meters. Runs that share a registry at the same time need different names. */
  public RunMeters(MeterRegistry registry, String runName) {
    this(registry, runName, true);
  }

  RunMeters(MeterRegistry registry, String runName, boolean printsWarnings) {
    this.meters = new MeterRegistrar(registry, runName);
    this.printsWarnings = printsWarnings;
    this.workers = new WorkerMeters(meters);
    this.phases = new PhaseMeters(meters);
    this.active =
        meters.settableGauge("run.active", null, "1 while the run goes on, and 0 otherwise");
    this.migrations = meters.counter("migrations", null, "Chares moved at balancing points");
    this.balancing =
        meters.timer("balancing", "Time for which the chares are held at a balancing point");
    this.cluster = new ClusterMeters(meters);
    active.set(0);
    meters.gauge("step", null, "The highest step that a chare has ended", this::step);
    meters.gauge(
        "step.time",
        "seconds",
        "Recent time of a step, without balancing",
        this::recentStepSeconds);
  }

  private synchronized int step() {
    return step;
  }

  private synchronized double recentStepSeconds() {
    return stepTimes.recentMs() / MS_PER_SECOND;
  }

  @Override
  public Detail detail() {
    return Detail.SAMPLES;
  }

  @Override
  public synchronized void runStarted(RunSetup setup) {
    stepTimes = new StepTimeSeries();
    step = 0;
    phases.reset();
    cluster.started(setup);
    active.set(1);
  }

  @Override
  public synchronized void regrouped(RunSetup setup, int fromStep) {
    step = fromStep;
    stepTimes.rewind(fromStep);
    // Some workers are gone, so reset all the gauges; the others will soon report again.
    workers.markIdle();
    cluster.regrouped(setup);
  }

  @Override
  public void checkpointed(int atStep, long bytes, double milliseconds) {
    cluster.checkpointed(atStep, bytes, milliseconds);
  }

  @Override
  public void phaseSeen(PhaseView view) {
    phases.show(view);
  }

  @Override
  public synchronized void balanced(int atStep, int moved, double milliseconds) {
    stepTimes.balanced(atStep, milliseconds);
    migrations.increment(moved);
    balancing.record(Duration.ofNanos(Math.round(milliseconds * NANOS_PER_MS)));
  }

  @Override
  public void sampled(WorkerSample sample) {
    workers.add(sample);
    cluster.add(sample);
    synchronized (this) {
      step = Math.max(step, sample.step());
      stepTimes.add(sample);
    }
  }

  @Override
  public void published(Reading reading) {
    programMeters
        .computeIfAbsent(reading.name(), first -> register(reading))
        .accept(reading.value());
  }

  private DoubleConsumer register(Reading reading) {
    String name = "program." + reading.name();
    // Prometheus requires help text for every series.
    String description = reading.description().isBlank() ? reading.name() : reading.description();
    return reading.counter()
        ? meters.counter(name, null, description)::increment
        : meters.settableGauge(name, null, description)::set;
  }

  @Override
  public void warning(String message) {
    if (printsWarnings) {
      RunObserver.super.warning(message);
    }
  }

  @Override
  public void runFinished(RunReport<?> report) {
    markIdle();
  }

  @Override
  public void runFailed(Throwable failure) {
    markIdle();
  }

  private void markIdle() {
    workers.markIdle();
    active.set(0);
  }

  /** Takes the meters out of the registry. */
  @Override
  public void close() {
    meters.removeAll();
  }
}
