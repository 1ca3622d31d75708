package dev.chareot.benchmarks.internal.balancing;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Two cores to which this host lets processes be held, by Linux's {@code taskset}. */
record CorePair(int free, int shared) {
  private static final Path STATUS = Path.of("/proc/self/status");
  private static final String ALLOWED_KEY = "Cpus_allowed_list:";
  private static final String TASKSET = "taskset";

  /** The first two cores that this JVM may use, if it has two and can hold a process to each. */
  static Optional<CorePair> ofThisHost() {
    if (!hasTaskset()) {
      return Optional.empty();
    }
    try (Stream<String> lines = Files.lines(STATUS)) {
      return lines
          .filter(line -> line.startsWith(ALLOWED_KEY))
          .findFirst()
          .flatMap(line -> firstOf(line.substring(ALLOWED_KEY.length()).strip()));
    } catch (IOException notLinux) {
      return Optional.empty();
    }
  }

  /** The first two cores of a list such as {@code 0,4-7}. */
  static Optional<CorePair> firstOf(String list) {
    int[] cores = Stream.of(list.split(",", -1)).flatMapToInt(CorePair::range).limit(2).toArray();
    return cores.length < 2 ? Optional.empty() : Optional.of(new CorePair(cores[0], cores[1]));
  }

  private static IntStream range(String text) {
    String[] ends = text.split("-", -1);
    return IntStream.rangeClosed(
        Integer.parseInt(ends[0]), Integer.parseInt(ends[ends.length - 1]));
  }

  private static boolean hasTaskset() {
    String path = Objects.requireNonNullElse(System.getenv("PATH"), "");
    return Stream.of(path.split(File.pathSeparator, -1))
        .anyMatch(folder -> new File(folder, TASKSET).canExecute());
  }

  /** Changes a command so that all its threads run on one core. */
  static ProcessBuilder heldTo(int core, ProcessBuilder command) {
    Stream<String> prefix = Stream.of(TASKSET, "-c", Integer.toString(core));
    return command.command(Stream.concat(prefix, command.command().stream()).toList());
  }
}
