package dev.chareot.apps.internal.md.input.tcl;

import java.nio.file.Path;
import java.time.Duration;

/**
 * What a script may do.
 *
 * @param folder where relative paths start
 * @param outputFolder the only folder that it may write in, and where the paths it writes start
 * @param allowsExec whether it may start programs and open sockets
 * @param runId the same in a restart, and different in another run; it seeds {@code rand()} and
 *     names the journal
 * @param shell the Tcl program
 * @param timeLimit from one stage to the next, without the time of the programs that it starts
 */
public record ScriptAccess(
    Path folder,
    Path outputFolder,
    boolean allowsExec,
    Repetition repetition,
    int runId,
    String shell,
    Duration timeLimit) {

  /** How often the job runs. Only checkpoints let it run more than once. */
  public enum Repetition {
    /** The job is only checked. */
    CHECK,
    NEVER,
    /** This is the first run, and another may follow. */
    LATER,
    /** This is a restart or a recovery. */
    NOW
  }

  /** Uses the system's {@code tclsh}, with the usual time limit. */
  public ScriptAccess(
      Path folder, Path outputFolder, boolean allowsExec, Repetition repetition, int runId) {
    this(folder, outputFolder, allowsExec, repetition, runId, "tclsh", Duration.ofSeconds(20));
  }
}
