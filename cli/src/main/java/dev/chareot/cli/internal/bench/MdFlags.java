package dev.chareot.cli.internal.bench;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags of {@code bench md} and {@code bench cluster}. */
public final class MdFlags {
  @Option(
      names = "--config",
      paramLabel = "FILE",
      description = "md, cluster: a NAMD configuration to time; may be repeated.")
  List<Path> configs = new ArrayList<>();

  @Option(
      names = "--peers",
      paramLabel = "FILE.py",
      description = "md: a script that times OpenMM and GROMACS.")
  @Nullable Path peers;

  @Option(
      names = "--replicate",
      paramLabel = "AxBxC",
      description = "md: also time this many copies.")
  @Nullable String replicate;

  @Option(
      names = "--workers",
      paramLabel = "N",
      description = "md: threads; by default one for each core.")
  int workers = Runtime.getRuntime().availableProcessors();

  /** The second half is timed, and by then the JVM's compilers are done. */
  @Option(
      names = "--steps",
      paramLabel = "N",
      description = "md, cluster: the step to end at; by default 600.")
  int steps = 600;

  List<Path> files() {
    return Stream.concat(configs.stream(), Stream.ofNullable(peers)).toList();
  }
}
