package dev.chareot.benchmarks;

import java.util.List;

/** Tells a benchmark how to start the {@code chareot} command in a new JVM. */
@FunctionalInterface
public interface ChareotLauncher {
  /** A process, not yet started, that runs {@code chareot} with these JVM options and arguments. */
  ProcessBuilder command(List<String> jvmOptions, List<String> arguments);
}
