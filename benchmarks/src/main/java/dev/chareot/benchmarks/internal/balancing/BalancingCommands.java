package dev.chareot.benchmarks.internal.balancing;

import dev.chareot.benchmarks.BalancingBenchmarkOptions;
import dev.chareot.benchmarks.ChareotLauncher;
import dev.chareot.benchmarks.internal.md.MdInputs;
import dev.chareot.benchmarks.internal.workload.LoadPattern;
import dev.chareot.benchmarks.internal.workload.PatternedGrid;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Builds the commands that the balancing benchmark times, from its options. */
final class BalancingCommands {
  /** The bundled programs that refuse {@code --steps}. */
  private static final Set<String> WITHOUT_STEPS = Set.of("queens");

  private final BalancingBenchmarkOptions options;
  private final ChareotLauncher launcher;

  BalancingCommands(BalancingBenchmarkOptions options, ChareotLauncher launcher) {
    this.options = options;
    this.launcher = launcher;
  }

  /** The patterns to run. Another program need not know those that only the built-in one has. */
  List<String> patterns() {
    if (!options.patterns().isEmpty()) {
      return options.patterns().stream()
          .distinct()
          .map(name -> options.program() == null ? LoadPattern.named(name).argument() : name)
          .toList();
    }
    Stream<LoadPattern> known =
        options.program() == null
            ? Stream.of(LoadPattern.values())
            : Stream.of(
                LoadPattern.EVEN,
                LoadPattern.FIXED,
                LoadPattern.DRIFTING,
                LoadPattern.JUMPING,
                LoadPattern.FLICKERING);
    return known.map(LoadPattern::argument).toList();
  }

  ChareotRun pattern(String pattern) {
    String program = Objects.requireNonNullElse(options.program(), PatternedGrid.class.getName());
    return program(program).with(pattern).with(classPathFlags().toArray(String[]::new));
  }

  List<String> classPathFlags() {
    return options.classPath().stream().map(entry -> "--class-path=" + entry).toList();
  }

  /** A program that runs for its own number of steps, unless the user has given one. */
  ChareotRun program(String name) {
    return options.steps().isPresent() && !WITHOUT_STEPS.contains(name)
        ? program(name, options.steps().getAsInt())
        : withoutSteps(name);
  }

  /** A program that runs for so many steps, unless the user has given another number. */
  ChareotRun program(String name, int steps) {
    return withoutSteps(name).with("--steps", Integer.toString(options.steps().orElse(steps)));
  }

  ChareotRun map() {
    return new ChareotRun(launcher, List.of(), List.of("map"));
  }

  private ChareotRun withoutSteps(String program) {
    if (!program.equals("md")) {
      return new ChareotRun(launcher, List.of(), List.of("run", program));
    }
    List<String> jvmOptions =
        Stream.concat(MdInputs.VECTOR_OPTIONS.stream(), options.mdJvmOptions().stream())
            .distinct()
            .toList();
    return new ChareotRun(launcher, jvmOptions, MdInputs.RUN_MD);
  }
}
