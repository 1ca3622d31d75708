package dev.chareot.apps.internal.md.input;

import dev.chareot.apps.internal.md.input.tcl.ScriptAccess;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * The options with which the command line overrides a configuration.
 *
 * @param keywords each {@code KEY=VALUE}, in place of the file's value
 * @param lastStep the step to end at, in place of the script's
 * @param defaultSeed used if the configuration has no {@code seed}
 * @param outputFolder where output paths start, in place of the configuration's folder
 * @param allowsExec whether the script may start programs and open sockets
 */
public record JobOverrides(
    List<String> keywords,
    OptionalInt lastStep,
    long defaultSeed,
    SystemReplication replication,
    @Nullable Path outputFolder,
    boolean allowsExec,
    ScriptAccess.Repetition repetition) {
  /** For a first run, whose script may start no program. */
  public JobOverrides(
      List<String> keywords,
      OptionalInt lastStep,
      long defaultSeed,
      SystemReplication replication,
      @Nullable Path outputFolder) {
    this(
        keywords,
        lastStep,
        defaultSeed,
        replication,
        outputFolder,
        false,
        ScriptAccess.Repetition.NEVER);
  }
}
