package dev.chareot.monitoring;

import dev.chareot.monitoring.internal.history.StepSeries;
import dev.chareot.monitoring.internal.meters.ClusterMeters;
import dev.chareot.monitoring.internal.meters.MeterSet;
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

  private final MeterSet meters;
  private final boolean printsWarnings;
  private final WorkerMeters workers;
  private final PhaseMeters phases;
  private final MeterSet.Level active;
  private final Counter migrations;
  private final Timer balancing;
  private final ClusterMeters cluster;
  private final Map<String, DoubleConsumer> programMeters = new ConcurrentHashMap<>();
  private StepSeries stepTimes = new StepSeries();
  private int step;

  /** Registers the meters. Runs that share a registry at the same time need different names. */
  public RunMeters(MeterRegistry registry, String runName) {
    this(registry, runName, true);
  }

  RunMeters(MeterRegistry registry, String runName, boolean printsWarnings) {
    this.meters = new MeterSet(registry, runName);
    this.printsWarnings = printsWarnings;
    this.workers = new WorkerMeters(meters);
    this.phases = new PhaseMeters(meters);
    this.active = meters.level("run.active", null, "1 while the run goes on, and 0 otherwise");
    this.migrations = meters.counter("migrations", null, "Chares moved at balancing points");
    this.balancing = meters.timer("balancing", "Time to decide and move at a balancing point");
    this.cluster = new ClusterMeters(meters);
    active.set(0);
    meters.gauge("step", null, "The highest step that a chare has ended", this::step);
    meters.gauge("step.time", "seconds", "Recent time of a step, without balancing", this::pace);
  }

  private synchronized int step() {
    return step;
  }

  private synchronized double pace() {
    return stepTimes.recentMs() / MS_PER_SECOND;
  }

  @Override
  public Detail detail() {
    return Detail.SAMPLES;
  }

  @Override
  public synchronized void runStarted(RunSetup setup) {
    stepTimes = new StepSeries();
    step = 0;
    phases.forget();
    cluster.started(setup);
    active.set(1);
  }

  @Override
  public synchronized void regrouped(RunSetup setup, int fromStep) {
    step = fromStep;
    stepTimes.rewind(fromStep);
    // The workers that are left will soon report again.
    workers.rest();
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
    // Prometheus wants every series to have some help.
    String description = reading.description().isBlank() ? reading.name() : reading.description();
    return reading.counter()
        ? meters.counter(name, null, description)::increment
        : meters.level(name, null, description)::set;
  }

  @Override
  public void warning(String message) {
    if (printsWarnings) {
      RunObserver.super.warning(message);
    }
  }

  @Override
  public void runFinished(RunReport<?> report) {
    rest();
  }

  @Override
  public void runFailed(Throwable failure) {
    rest();
  }

  private void rest() {
    workers.rest();
    active.set(0);
  }

  /** Takes the meters out of the registry. */
  @Override
  public void close() {
    meters.removeAll();
  }
}
