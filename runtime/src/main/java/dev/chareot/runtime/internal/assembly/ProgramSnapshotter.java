package dev.chareot.runtime.internal.assembly;

import dev.chareot.runtime.internal.checkpoint.ProgramSnapshots;
import dev.chareot.runtime.internal.lifecycle.CollectionStarter;
import dev.chareot.runtime.internal.quiescence.QuiescenceDetector;
import dev.chareot.runtime.internal.storage.CheckpointSummary;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Puts together the program's part of a checkpoint. */
final class ProgramSnapshotter implements ProgramSnapshots {
  private final RunContext run;
  private final QuiescenceDetector quiescence;
  private final CollectionStarter starter;

  ProgramSnapshotter(RunContext run, QuiescenceDetector quiescence, CollectionStarter starter) {
    this.run = run;
    this.starter = starter;
    this.quiescence = quiescence;
  }

  @Override
  public void freezeWhenDrained(@Nullable Runnable action) {
    quiescence.awaitDrained(action);
  }

  @Override
  public void thaw() {
    run.sender().thaw();
  }

  @Override
  public boolean cancelled() {
    return run.program().cancelled();
  }

  @Override
  public Optional<String> obstacle() {
    return run.journal().obstacle();
  }

  @Override
  public CheckpointSummary summarize(int step) {
    return new CheckpointSummary(
        step,
        run.attempt().inputs(),
        run.setup().outline(),
        run.output().shownLines(),
        run.journal().save(quiescence.programWaits()),
        starter.groupsTakeSteps(),
        run.recovery().inputFiles().save());
  }
}
