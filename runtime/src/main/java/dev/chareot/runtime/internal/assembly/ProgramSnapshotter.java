package dev.chareot.runtime.internal.assembly;

import dev.chareot.runtime.internal.checkpoint.ProgramSnapshots;
import dev.chareot.runtime.internal.model.CollectionLayout;
import dev.chareot.runtime.internal.quiescence.QuiescenceDetector;
import dev.chareot.runtime.internal.scheduling.LifecycleHook;
import dev.chareot.runtime.internal.storage.CheckpointSummary;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Puts together the program's part of a checkpoint. */
final class ProgramSnapshotter implements ProgramSnapshots {
  private final RunContext run;
  private final QuiescenceDetector quiescence;

  ProgramSnapshotter(RunContext run, QuiescenceDetector quiescence) {
    this.run = run;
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
        groupsTakeSteps(),
        run.recovery().inputFiles().save());
  }

  private boolean groupsTakeSteps() {
    return run.registry().declared().stream()
        .anyMatch(
            each ->
                each.layout() instanceof CollectionLayout.Fixed group
                    && group.members().stream().anyMatch(LifecycleHook::overridesOnResume));
  }
}
