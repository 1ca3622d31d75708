package dev.chareot.runtime.internal.checkpoint;

import dev.chareot.runtime.RunFailedException;
import dev.chareot.runtime.internal.balancing.Steps;
import dev.chareot.runtime.internal.naming.Layout;
import dev.chareot.runtime.internal.run.Abort;
import dev.chareot.runtime.internal.run.Disruption;
import dev.chareot.runtime.internal.run.Run;
import dev.chareot.runtime.internal.worker.Worker;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Takes checkpoints, on the root worker, while the chares are held at a point. */
public final class Checkpoints {
  /** Chares that do not sync may keep each other busy for ever. */
  private static final Duration LULL_PATIENCE = Duration.ofMinutes(1);

  /** So many skipped checkpoints in a row end the run: their cause is not a passing one. */
  private static final int MAX_SKIPS = 3;

  private final Worker root;
  private final Run run;
  private final RegroupingBackoff regrouping;
  private int skips;
  private @Nullable Request awaitingLull;

  /** What the attempt does after a checkpoint. */
  public enum Sequel {
    GO_ON,
    REGROUP,
    STOP
  }

  private record Request(
      int step,
      boolean scheduled,
      Sequel sequel,
      long beganNanos,
      long beganWallNanos,
      Runnable goOn) {}

  public Checkpoints(Worker root) {
    this.root = root;
    this.run = root.run();
    this.regrouping = new RegroupingBackoff(run);
  }

  /** What has been asked for. A run that has taken its last step just finishes. */
  public Sequel sequelAt(int step) {
    if (run.plan().isOver(step)) {
      return Sequel.GO_ON;
    }
    if (run.keeper().wantsStop()) {
      return Sequel.STOP;
    }
    return regrouping.isDue() ? Sequel.REGROUP : Sequel.GO_ON;
  }

  /** Takes a checkpoint if there is a reason to, and then goes on or ends the attempt. */
  public void take(int step, boolean atCheckpoint, Sequel sequel, Runnable goOn) {
    boolean scheduled = atCheckpoint || run.keeper().isOverdue(run.wallNanos());
    if (!scheduled && sequel == Sequel.GO_ON) {
      goOn.run();
      return;
    }
    Request request = new Request(step, scheduled, sequel, root.nanoTime(), run.wallNanos(), goOn);
    awaitingLull = request;
    root.quiescence().awaitLull(() -> save(request));
  }

  public void checkDeadline() {
    Request request = awaitingLull;
    if (request != null && run.wallNanos() - request.beganWallNanos() > LULL_PATIENCE.toNanos()) {
      awaitingLull = null;
      root.quiescence().awaitLull(null);
      giveUp(request, "chares that do not sync were still busy after a minute");
    }
  }

  /** Tells JVMs that wait to join or to leave why they must, if that is known. */
  public void answerWaitingJvms(boolean takesNoSteps) {
    regrouping.answer(takesNoSteps);
  }

  private void save(Request request) {
    awaitingLull = null;
    Optional<String> gap = run.journal().gap();
    if (run.port().cancelled()) {
      // The run is about to end, and a restart would set the halted chares going again.
      goOn(request);
    } else if (gap.isPresent()) {
      giveUp(request, gap.get());
    } else {
      String setup = run.port().dispatch().setup().outline();
      Summary summary =
          new Summary(
              request.step(),
              run.attempt().premise(),
              setup,
              run.output().shownLines(),
              run.journal().save(root.quiescence().programWaits()),
              groupsTakeSteps(),
              run.keeper().inputs().save());
      root.polls().askAll(new Saving(), shares -> collect(request, summary, shares));
    }
  }

  private boolean groupsTakeSteps() {
    return run.catalog().made().stream()
        .anyMatch(
            each ->
                each.layout() instanceof Layout.Fixed group
                    && group.members().stream().anyMatch(Steps::syncs));
  }

  private void collect(Request request, Summary summary, List<Saving.Share> shares) {
    Optional<String> trouble =
        shares.stream()
            .map(Saving.Share::trouble)
            .filter(Objects::nonNull)
            .findFirst()
            .or(() -> keep(request, summary, shares));
    if (trouble.isEmpty() && request.sequel() != Sequel.GO_ON) {
      throw request.sequel() == Sequel.STOP ? stopped(request, "") : Disruption.regrouping();
    }
    root.sendToAll(new Saving.GoOn());
    trouble.ifPresentOrElse(cause -> giveUp(request, cause), () -> goOn(request));
  }

  private Checkpoint assemble(Summary summary, List<Saving.Share> shares) {
    SavedRoot.Totals totals =
        shares.stream().map(Saving.Share::totals).reduce(SavedRoot.Totals::plus).orElseThrow();
    SavedRoot saved =
        new SavedRoot(
            root.reductionRoot().save(),
            root.quiescence().save(),
            run.machine().processors(),
            run.plan().lastStep(),
            totals);
    List<byte[]> sections = new ArrayList<>(List.of(run.newStorageCodec().write(saved)));
    shares.forEach(share -> sections.addAll(share.sections()));
    return new Checkpoint("the checkpoint of step " + summary.step(), summary, sections);
  }

  /** Returns what went wrong, if anything. */
  private Optional<String> keep(Request request, Summary summary, List<Saving.Share> shares) {
    Checkpoint checkpoint;
    try {
      checkpoint = assemble(summary, shares);
    } catch (Abort unmovable) {
      return Optional.ofNullable(unmovable.getMessage());
    }
    if (!request.scheduled() && request.sequel() == Sequel.REGROUP) {
      run.keeper().hold(checkpoint);
      return Optional.empty();
    }
    try {
      run.keeper().keep(checkpoint);
    } catch (IOException failed) {
      return Optional.of("it cannot be written (" + failed.getMessage() + ")");
    }
    skips = 0;
    double milliseconds = (root.nanoTime() - request.beganNanos()) / 1e6;
    run.configuration().observer().checkpointed(request.step(), checkpoint.bytes(), milliseconds);
    return Optional.empty();
  }

  private void giveUp(Request request, String cause) {
    if (request.sequel() == Sequel.STOP) {
      throw stopped(request, " with no checkpoint, because " + cause);
    }
    if (request.sequel() == Sequel.REGROUP) {
      regrouping.postpone(cause, request.beganWallNanos());
    }
    if (request.scheduled()) {
      skip(request, cause);
    }
    goOn(request);
  }

  /** A run must not go on unprotected for good. One that has taken its last step just finishes. */
  private void skip(Request request, String cause) {
    boolean lasting = ++skips >= MAX_SKIPS || run.journal().gap().isPresent();
    if (lasting && !run.plan().isOver(request.step())) {
      throw stopped(request, ", since no more checkpoints can be taken: " + cause);
    }
    run.configuration()
        .observer()
        .warning("no checkpoint at step " + request.step() + ", because " + cause);
  }

  private void goOn(Request request) {
    if (request.scheduled()) {
      run.keeper().noteTry(run.wallNanos());
    }
    run.port().dispatch().thaw();
    request.goOn().run();
  }

  private RunFailedException stopped(Request request, String how) {
    return new RunFailedException(
        "stopped at step " + request.step() + how + "; " + run.keeper().howToRestart(), null);
  }
}
