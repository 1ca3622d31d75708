package dev.chareot.apps.internal.md.input.tcl;

import dev.chareot.apps.internal.md.input.text.InputLine;
import dev.chareot.apps.internal.md.input.text.TextFile;
import dev.chareot.runtime.BadInputException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One evaluation of a script by Tcl: answers the requests of {@code sandbox.tcl}. A trial has no
 * effects. Any other pass has those of the parts that are not in the journal.
 */
final class TclPass implements AutoCloseable {
  private static final int MAX_REQUESTS = 100_000;

  /** How far a trial goes on made-up results, which may never let a loop end. */
  private static final int MAX_GUESSED_REQUESTS = 2_000;

  private final TextFile file;
  private final ScriptAccess access;
  private final boolean isTrial;
  private final TclCommandHandler handler;
  private final ScriptJournal journal;
  private final ScriptPaths paths;
  private final TclProcess tcl;
  private final ScriptOutline outline = new ScriptOutline();
  private final List<String> commands = new ArrayList<>();
  private final StringBuilder outcomes = new StringBuilder();
  private InputLine line;
  private String lastWords = "";
  private int requests;
  private int guesses;
  private boolean isCertainRefusal;
  private boolean hasSkippedProgram;
  private boolean lacksOutput;
  private @Nullable BadInputException refusedProgram;
  private boolean ended;

  /** Starts Tcl; {@code cause} is the first line that needs it. */
  TclPass(
      TextFile file,
      ScriptAccess access,
      boolean isTrial,
      TclCommandHandler handler,
      ScriptJournal journal,
      InputLine cause)
      throws IOException {
    this.file = file;
    this.access = access;
    this.isTrial = isTrial;
    this.handler = handler;
    this.journal = journal;
    this.paths = new ScriptPaths(access, Path.of(file.name()));
    this.line = cause;
    this.tcl = new TclProcess(access, cause);
    if (journal.has(0)) {
      outline.followEarlyEffects();
    }
  }

  ScriptOutline outline() {
    return outline;
  }

  /** The keywords and stages so far, except those that rest on made-up results. */
  List<String> commands() {
    return commands;
  }

  /** The place of the latest command. */
  InputLine line() {
    return line;
  }

  boolean hasEnded() {
    return ended;
  }

  /** Runs a whole trial. A failure that the lack of effects or results may explain only ends it. */
  void runTrial() throws IOException {
    try {
      runAfter(Integer.MAX_VALUE, CallbackValues.UNKNOWN);
      if (!ended) {
        outline.interrupt(line.place() + ": the script has gone on for too long on guesses");
      }
    } catch (BadInputException e) {
      boolean lacksEffects = outline.hasEffects(0) && !journal.has(0);
      if (refusedProgram == null && (isCertainRefusal || !(lacksEffects || isGuessing()))) {
        throw e;
      }
      outline.interrupt(String.valueOf(e.getMessage()));
    }
    if (refusedProgram != null) {
      throw refusedProgram;
    }
  }

  /** Runs the script until it ends, or asks for a stage beyond those that are done. */
  void runAfter(int stagesDone, CallbackValues values) throws IOException {
    int answered = Math.max(0, handler.stages() - 1);
    tcl.startClock();
    while (!ended && handler.stages() <= stagesDone && guesses < MAX_GUESSED_REQUESTS) {
      if (handler.stages() > answered) {
        answered = handler.stages();
        tcl.reply(ok("", recorded(), CallbackValues.LABELS, values.list()));
      }
      serve(tcl.request(line));
    }
    tcl.stopClock();
  }

  private void serve(List<String> request) throws IOException {
    line =
        request.get(0).isEmpty()
            ? new InputLine(file.name(), 0, "")
            : new InputLine(request.get(0), Integer.parseInt(request.get(1)), "");
    if (++requests > MAX_REQUESTS) {
      throw line.refuse(
          "the script has more than the limit of "
              + MAX_REQUESTS
              + " keywords, stages and file commands");
    }
    int part = handler.stages();
    if (request.get(2).contains("w")) {
      outline.addEffect(part);
    }
    if (request.get(2).contains("o")) {
      outline.addObservation(part);
    }
    if (!request.get(3).isEmpty()) {
      outcomes.append(request.get(3)).append(' ');
    }
    guesses += isGuessing() ? 1 : 0;
    List<String> reply;
    try {
      reply = answer(request.get(4), request.subList(5, request.size()));
    } catch (InvalidPathException e) {
      reply = error("not a valid path: " + e.getReason());
    }
    if (!ended && handler.stages() == part) {
      tcl.reply(reply);
    } else if (!isTrial && !journal.has(part)) {
      journal.append(outcomes.toString());
      outcomes.setLength(0);
    }
  }

  private List<String> answer(String kind, List<String> words) throws IOException {
    String first = words.isEmpty() ? "" : words.get(0);
    return switch (kind) {
      case "start" ->
          ok(
              recorded(),
              Integer.toString(access.runId()),
              new File(file.name()).getName(),
              file.name(),
              LenientSyntax.toTcl(file, handler::knows));
      case "command" -> command(first, words.subList(1, words.size()));
      case "source" -> source(first);
      case "read" -> ok(paths.toRead(first, isLate()).toString());
      case "open", "mkdir", "delete" -> change(kind, words.get(1), line.with(first));
      case "exec" -> exec(first);
      case "refuse" -> {
        isCertainRefusal = true;
        throw line.refuse("'" + first + "' is refused: a script may not use this command");
      }
      default -> end(kind, first);
    };
  }

  private List<String> command(String name, List<String> arguments) {
    if (name.equals("print")) {
      lastWords = ", after saying: " + String.join(" ", arguments);
    } else if (!isGuessing()) {
      commands.add(name + " " + String.join(" ", arguments));
    }
    return handler
        .command(name, arguments, line)
        .map(this::ok)
        .orElseGet(() -> error(name + " needs a value"));
  }

  private List<String> source(String name) {
    Path path = paths.toRead(name, isLate());
    if (isTrial && isLate() && (paths.isWritten(name) || isGuessing())) {
      outline.addObservation(handler.stages());
      ended = true;
      return ok();
    }
    if (!Files.exists(path)) {
      return error("the source file " + path + " does not exist");
    }
    boolean moved = !path.equals(access.folder().toAbsolutePath().resolve(name));
    TextFile sourced = handler.open(moved ? path.toString() : name, line);
    return ok(sourced.name(), LenientSyntax.toTcl(sourced, handler::knows));
  }

  private List<String> change(String kind, String name, InputLine command) throws IOException {
    // A program's output may be part of a name, but cannot mend one that starts by leading out.
    isCertainRefusal = !lacksOutput || name.startsWith("../");
    Path path =
        paths.toChange(name, ScriptPaths.Change.valueOf(kind.toUpperCase(Locale.ROOT)), command);
    isCertainRefusal = false;
    outline.addAction(handler.stages(), command);
    if (mode().equals("live")) {
      Files.createDirectories(access.outputFolder().toAbsolutePath());
      tcl.allowSlowCommand();
    }
    return ok(path.toString());
  }

  /** A trial goes on as if the program were silent, to find the script's other faults. */
  private List<String> exec(String command) {
    if (!access.allowsExec()) {
      refusedProgram =
          Objects.requireNonNullElse(
              refusedProgram,
              line.refuse(
                  "'" + command + "' is refused; if you trust the script, give --allow-exec"));
      if (!isTrial) {
        throw refusedProgram;
      }
    }
    outline.addAction(handler.stages(), line.with(command));
    hasSkippedProgram |= !isLate() && !journal.has(0);
    lacksOutput |= hasSkippedProgram || isLate();
    return ok();
  }

  private List<String> end(String kind, String detail) {
    if (kind.equals("error")) {
      throw line.refuse(detail);
    }
    if (kind.equals("exit") && !isLate()) {
      throw line.refuse("the script exits before any 'run' or 'minimize'" + lastWords);
    }
    if (kind.equals("exit") && !detail.equals("0")) {
      throw line.refuse("the script exits with status " + detail + lastWords);
    }
    ended = true;
    return ok();
  }

  private boolean isLate() {
    return handler.stages() > 0;
  }

  private boolean isGuessing() {
    return isTrial && (hasSkippedProgram || outline.firstDependent().isPresent());
  }

  /** A trial takes only the first part from the journal, so that a restart has the same plan. */
  private String recorded() {
    return isTrial && isLate() ? "" : journal.outcomes(handler.stages());
  }

  private String mode() {
    if (isTrial) {
      return "trial";
    }
    return journal.has(handler.stages()) ? "replay" : "live";
  }

  private List<String> ok(String... values) {
    return Stream.concat(Stream.of("ok", mode()), Stream.of(values)).toList();
  }

  /** An error that the script may catch. */
  private List<String> error(String message) {
    return List.of("error", mode(), message);
  }

  @Override
  public void close() {
    tcl.close();
  }
}
