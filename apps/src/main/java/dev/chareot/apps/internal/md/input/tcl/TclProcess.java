package dev.chareot.apps.internal.md.input.tcl;

import dev.chareot.apps.internal.md.input.text.InputLine;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.lang.ref.Cleaner;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A {@code tclsh} that runs {@code sandbox.tcl}, and the lines that pass to and from it. */
final class TclProcess implements AutoCloseable {
  private static final String MARK = "@tcl,";
  private static final Duration GRACE = Duration.ofSeconds(10);
  private static final Duration EXEC_LIMIT = Duration.ofMinutes(10);
  private static final File POSIX_SHELL = new File("/bin/sh");

  /**
   * Limits Tcl to 1 GiB, with no core dump when that runs out, and keeps it alive while the JVM
   * answers a signal with a checkpoint. Programs would inherit all this, so a script that may start
   * them goes without.
   */
  private static final String LIMITS =
      "ulimit -c 0; ulimit -v 1048576 2>/dev/null; trap '' INT TERM; exec \"$0\" \"$@\"";

  /** Ends the process of a job that is refused while its script waits in the first stage. */
  private static final Cleaner CLEANER = Cleaner.create();

  private final Process process;
  private final Cleaner.Cleanable cleanup;
  private final BufferedReader requests;
  private final Writer replies;
  private final Duration usualLimit;
  private Duration limit;
  private CompletableFuture<Boolean> overdue = new CompletableFuture<>();

  /** Starts Tcl; {@code cause} is the line that needs it. */
  TclProcess(ScriptAccess access, InputLine cause) throws IOException {
    List<String> command = new ArrayList<>();
    if (!access.allowsExec() && POSIX_SHELL.canExecute()) {
      command.addAll(List.of(POSIX_SHELL.getPath(), "-c", LIMITS));
    }
    command.add(find(access.shell(), cause));
    Path scratch = Files.createTempDirectory("chareot-tcl").toAbsolutePath();
    Path sandbox = scratch.resolve("sandbox.tcl");
    try (InputStream source = TclProcess.class.getResourceAsStream("sandbox.tcl")) {
      Files.copy(Objects.requireNonNull(source), sandbox);
    }
    String seconds = Long.toString(access.timeLimit().toSeconds());
    command.addAll(List.of(sandbox.toString(), scratch.toString(), seconds));
    Process started =
        new ProcessBuilder(command)
            .directory(access.folder().toAbsolutePath().toFile())
            .redirectErrorStream(true)
            .start();
    process = started;
    cleanup = CLEANER.register(this, () -> end(started, scratch.toFile()));
    requests = process.inputReader(StandardCharsets.UTF_8);
    replies = process.outputWriter(StandardCharsets.UTF_8);
    usualLimit = access.allowsExec() ? EXEC_LIMIT : access.timeLimit().plus(GRACE);
    limit = usualLimit;
  }

  private static String find(String shell, InputLine cause) {
    return Arrays.stream(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator))
        .flatMap(folder -> Stream.of(new File(folder, shell), new File(folder, shell + ".exe")))
        .filter(file -> file.isFile() && file.canExecute())
        .findFirst()
        .orElseThrow(
            () ->
                cause.refuse(
                    "this line needs Tcl, and "
                        + shell
                        + " was not found on the PATH; get it with 'apt install tcl',"
                        + " 'dnf install tcl', 'brew install tcl-tk' or 'conda install tk'"))
        .getAbsolutePath();
  }

  /** Tcl's own time limit names the line, but cannot interrupt a command that blocks. */
  void startClock() {
    startClock(usualLimit);
  }

  /** Gives a command that copies or deletes large files as long as a program has. */
  void allowSlowCommand() {
    if (limit.compareTo(EXEC_LIMIT) < 0) {
      stopClock();
      startClock(EXEC_LIMIT);
    }
  }

  private void startClock(Duration allowed) {
    limit = allowed;
    overdue = new CompletableFuture<>();
    var unused =
        overdue.completeOnTimeout(true, limit.toSeconds(), TimeUnit.SECONDS).thenRun(this::kill);
  }

  void stopClock() {
    overdue.cancel(false);
  }

  /** The fields of the next request; a refusal at {@code last} if Tcl has ended without one. */
  List<String> request(InputLine last) throws IOException {
    String complaint = "";
    for (String line = requests.readLine(); line != null; line = requests.readLine()) {
      if (line.startsWith(MARK)) {
        return Arrays.stream(line.substring(MARK.length()).split(",", -1))
            .map(hex -> new String(HexFormat.of().parseHex(hex), StandardCharsets.UTF_8))
            .toList();
      }
      complaint = complaint.isBlank() ? line : complaint;
    }
    if (overdue.isDone()) {
      throw last.refuse(
          "after this line, the script was stopped, since it ran for more than %s s"
              .formatted(limit.toSeconds()));
    }
    throw last.refuse(
        complaint.contains("alloc")
            ? "after this line, the script ran out of memory: " + complaint
            : "after this line, Tcl ended before the script did: " + complaint);
  }

  void reply(List<String> fields) throws IOException {
    replies.write(
        fields.stream()
            .map(field -> HexFormat.of().formatHex(field.getBytes(StandardCharsets.UTF_8)))
            .collect(Collectors.joining(",", "", "\n")));
    replies.flush();
  }

  private void kill() {
    List<ProcessHandle> started = process.descendants().toList();
    process.toHandle().destroyForcibly();
    started.forEach(ProcessHandle::destroyForcibly);
  }

  @Override
  public void close() {
    stopClock();
    cleanup.clean();
  }

  private static void end(Process process, File scratch) {
    process.destroyForcibly().onExit().join();
    Stream.ofNullable(scratch.listFiles()).flatMap(Arrays::stream).forEach(File::delete);
    scratch.delete();
  }
}
