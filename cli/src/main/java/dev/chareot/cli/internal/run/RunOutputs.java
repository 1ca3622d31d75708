package dev.chareot.cli.internal.run;

import dev.chareot.balancers.files.Recording;
import dev.chareot.cli.internal.cluster.ClusterFlags;
import dev.chareot.cli.internal.console.ClassPathFlag;
import dev.chareot.cli.internal.output.OutputFile;
import dev.chareot.cli.internal.output.OutputGuard;
import dev.chareot.cli.internal.output.ResultFormat;
import dev.chareot.runtime.RunObserver;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The files for a run's results. It observes the run, to refuse any that clash with files that the
 * program declares.
 */
final class RunOutputs implements RunObserver {
  private static final Pattern CHECKPOINT_NAME =
      Pattern.compile("step-\\d+\\.checkpoint|unfinished|lock|written-files");

  /** A restart reads a checkpoint of a run's folder, or the parts of one checkpoint. */
  private static final Pattern RESTART_NAME =
      Pattern.compile("step-\\d+\\.checkpoint|manifest|shard-\\d+");

  private final OutputGuard guard;
  final Optional<OutputFile> json;
  final Optional<OutputFile> report;
  final Optional<OutputFile> trace;

  /**
   * Refuses any output that would overwrite a file which the command line names.
   *
   * @param home the folder that the command was given in
   * @param results this JVM's, as are the class path and the folder; a standby has its own
   */
  RunOutputs(
      RunCommand command,
      Path home,
      ResultFlags results,
      ClassPathFlag classPath,
      Optional<Path> checkpoints) {
    ClusterFlags cluster = command.cluster;
    List<Path> inputs =
        Stream.concat(
                classPath.entries().map(File::toPath),
                cluster.restart().map(home::resolve).stream())
            .toList();
    guard = new OutputGuard(inputs, command.flags.namedMachine().orElse(null));
    guard.addFolder(
        command.record == null ? null : home.resolve(command.record), Recording::ownsName);
    guard.addFolder(
        cluster.checkpoint().map(home::resolve).orElse(null), CHECKPOINT_NAME.asMatchPredicate());
    guard.addFolder(checkpoints.orElse(null), CHECKPOINT_NAME.asMatchPredicate());
    guard.addFolder(
        cluster.restart().map(home::resolve).orElse(null), RESTART_NAME.asMatchPredicate());
    // An argument may also name a file that the program will write without declaring it.
    List<Path> words =
        command.arguments().stream()
            .flatMap(word -> Stream.of(word, word.substring(word.indexOf('=') + 1)))
            .map(File::new)
            .filter(file -> file.isFile() || !file.exists())
            .map(File::toPath)
            .toList();
    OutputGuard besideArguments = new OutputGuard(words, null);
    Stream.of(results.json, results.monitoring.report, results.monitoring.trace)
        .filter(Objects::nonNull)
        .forEach(besideArguments::requireUnused);
    json = guard.add(results.json, ResultFormat.JSON);
    report = guard.add(results.monitoring.report, ResultFormat.HTML);
    trace = guard.add(results.monitoring.trace, ResultFormat.JSON);
  }

  @Override
  public void inputDeclared(Path file) {
    guard.requireNoOutput(file);
  }

  @Override
  public void outputDeclared(Path file) {
    guard.requireUnused(file);
  }

  @Override
  public void warning(String message) {}
}
