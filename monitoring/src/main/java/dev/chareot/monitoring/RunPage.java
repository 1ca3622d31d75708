package dev.chareot.monitoring;

import dev.chareot.monitoring.internal.history.RunHistory;
import dev.chareot.monitoring.internal.page.PageAssembler;
import dev.chareot.runtime.RunObserver;
import dev.chareot.runtime.RunReport;
import dev.chareot.runtime.observation.Detail;
import dev.chareot.runtime.observation.PhaseView;
import dev.chareot.runtime.observation.Reading;
import dev.chareot.runtime.observation.RunSetup;
import dev.chareot.runtime.observation.WorkerSample;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Follows a run, and makes the page that shows it. Its memory is bounded however long the run is.
 * It shows the latest run that it has observed, and lists that run's warnings without printing
 * them.
 */
public final class RunPage implements RunObserver {
  static final String SOURCE = "run.html";
  private static final int MAX_EARLY_WARNINGS = 20;

  private final String name;
  private volatile @Nullable RunHistory history;

  /** Warnings from before the first run, as of a restart that finds no checkpoint. */
  private final List<String> earlyWarnings = new ArrayList<>();

  /** Creates a page with the run's name as its title. */
  public RunPage(String name) {
    this.name = name;
  }

  /**
   * The page as one self-contained file. A run that has not ended is shown as interrupted.
   *
   * @throws IllegalStateException if no run has started
   */
  public String html() {
    return PageAssembler.of(SOURCE, current().snapshot());
  }

  String name() {
    return name;
  }

  Optional<RunHistory> history() {
    return Optional.ofNullable(history);
  }

  private RunHistory current() {
    return history().orElseThrow(() -> new IllegalStateException("no run has started"));
  }

  @Override
  public Detail detail() {
    return Detail.SAMPLES;
  }

  @Override
  public synchronized void runStarted(RunSetup setup) {
    RunHistory started = new RunHistory(name, setup);
    earlyWarnings.forEach(started::warn);
    earlyWarnings.clear();
    history = started;
  }

  @Override
  public void regrouped(RunSetup setup, int step) {
    current().regrouped(setup, step);
  }

  @Override
  public void checkpointed(int step, long bytes, double milliseconds) {
    current().checkpointed(step);
  }

  @Override
  public void stepsPlanned(int steps) {
    current().planned(steps);
  }

  @Override
  public void phaseSeen(PhaseView view) {
    current().add(view);
  }

  @Override
  public void balanced(int step, int migrations, double milliseconds) {
    current().balanced(step, milliseconds);
  }

  @Override
  public void sampled(WorkerSample sample) {
    current().add(sample);
  }

  @Override
  public void published(Reading reading) {
    current().add(reading);
  }

  @Override
  public synchronized void warning(String message) {
    if (history != null) {
      history.warn(message);
    } else if (earlyWarnings.size() < MAX_EARLY_WARNINGS) {
      earlyWarnings.add(message);
    }
  }

  @Override
  public void runFinished(RunReport<?> report) {
    current().finished(report);
  }

  @Override
  public void runFailed(Throwable failure) {
    current().failed(Objects.requireNonNullElse(failure.getMessage(), failure.toString()));
  }
}
