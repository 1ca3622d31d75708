package dev.chareot.apps.internal.md.input.tcl;

import dev.chareot.apps.internal.md.input.tcl.ScriptAccess.Repetition;
import dev.chareot.apps.internal.md.input.text.InputLine;
import dev.chareot.apps.internal.md.input.text.TextFile;
import dev.chareot.runtime.BadInputException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A script that has been read, and goes on as its stages are run.
 *
 * <p>Tcl evaluates it up to three times:
 *
 * <ol>
 *   <li>A trial changes nothing, so that a script that oversteps is refused before its first write.
 *       Most scripts have no effects, and need no other pass.
 *   <li>The live pass has the effects. It waits in each stage command until that stage has run, and
 *       keeps a {@link ScriptJournal}, from which a restart replays the parts that are done.
 *   <li>While that waits in its first stage, a second trial finds the stages that can be planned.
 * </ol>
 *
 * @param <H> collects the commands of one pass
 */
public final class ScriptRun<H extends TclCommandHandler> implements AutoCloseable {
  private final TextFile file;
  private final ScriptAccess access;
  private final Supplier<H> handlers;
  private final ScriptJournal journal = new ScriptJournal();
  private H handler;
  private H liveHandler;
  private ScriptOutline outline = new ScriptOutline();
  private List<String> planned = List.of();
  private int compared;
  private @Nullable TclPass live;

  /** Reads a script, with a fresh handler for each pass, and has the effects before its stages. */
  public ScriptRun(TextFile file, ScriptAccess access, Supplier<H> handlers) {
    this.file = file;
    this.access = access;
    this.handlers = handlers;
    this.handler = handlers.get();
    this.liveHandler = handler;
    try {
      InputLine firstTcl = PlainScript.read(file, handler).orElse(null);
      if (firstTcl != null) {
        plan(firstTcl);
      }
    } catch (IOException e) {
      throw cannotRun(e);
    } finally {
      if (!outline.actsLate()) {
        close();
      }
    }
  }

  /** Has the commands of the plan. Those after {@link ScriptOutline#firstDependent} are guesses. */
  public H handler() {
    return handler;
  }

  /** Has the commands that the script has really given so far, if it acts between its stages. */
  public H liveHandler() {
    return liveHandler;
  }

  public ScriptOutline outline() {
    return outline;
  }

  /** Goes on with a part of the script that needs no results, and any that precede it. */
  public void resume(int stagesDone) {
    resume(stagesDone, CallbackValues.UNKNOWN);
  }

  /**
   * Lets the script go on until it asks for a further stage.
   *
   * @return false if it has ended instead
   */
  public boolean resume(int stagesDone, CallbackValues values) {
    TclPass pass = Objects.requireNonNull(live);
    try {
      pass.runAfter(stagesDone, values);
    } catch (IOException e) {
      throw cannotRun(e);
    }
    requireAsPlanned(pass);
    return !pass.hasEnded();
  }

  /** A script that catches the failure of a write may take another turn than its trial did. */
  private void requireAsPlanned(TclPass pass) {
    List<String> given = pass.commands();
    int common = Math.min(given.size(), planned.size());
    boolean hasOthers =
        given.size() < planned.size()
            ? pass.hasEnded()
            : given.size() > planned.size() && outline.firstDependent().isEmpty();
    if (hasOthers || !given.subList(compared, common).equals(planned.subList(compared, common))) {
      throw pass.line().refuse("the script now gives other commands than it did before the run");
    }
    compared = common;
  }

  private void plan(InputLine cause) throws IOException {
    if (access.repetition() == Repetition.CHECK) {
      check(cause);
      return;
    }
    String name =
        new File(file.name()).getName() + "." + HexFormat.of().toHexDigits(access.runId());
    Path journalFile = access.outputFolder().resolve(name + ".journal");
    if (access.repetition() != Repetition.NOW || !journal.resume(journalFile)) {
      trial(cause);
      boolean mayRepeat = access.repetition() != Repetition.NEVER;
      if (!outline.hasEffects() && !outline.actsLate() && !(mayRepeat && outline.observesEarly())) {
        return;
      }
      if (access.repetition() == Repetition.NOW && outline.hasEffects()) {
        throw file.refuse(
            "a restart would repeat the script's writes and programs, since %s is missing; copy it from the first run's output folder"
                .formatted(journalFile));
      }
      if (mayRepeat) {
        journal.create(journalFile);
      }
    }
    start(cause);
  }

  /** Has no effects, unless programs are allowed and the script cannot be read without them. */
  private void check(InputLine cause) throws IOException {
    trial(cause);
    if (access.allowsExec() && outline.needsEarlyEffects()) {
      start(cause);
      close();
    }
  }

  /** Has the effects before the first stage, and then plans the stages. */
  private void start(InputLine cause) throws IOException {
    outline = new ScriptOutline();
    liveHandler = handlers.get();
    live = new TclPass(file, access, false, liveHandler, journal, cause);
    live.runAfter(0, CallbackValues.UNKNOWN);
    trial(cause);
  }

  private void trial(InputLine cause) throws IOException {
    handler = handlers.get();
    try (TclPass trial = new TclPass(file, access, true, handler, journal, cause)) {
      trial.runTrial();
      outline = trial.outline();
      planned = trial.commands();
    }
  }

  private BadInputException cannotRun(IOException cause) {
    return file.refuse("the script cannot be run: " + cause);
  }

  /** Ends Tcl, wherever the script is. */
  @Override
  public void close() {
    if (live != null) {
      live.close();
    }
  }
}
