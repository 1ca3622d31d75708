package dev.chareot.benchmarks.internal.balancing;

import static dev.chareot.benchmarks.BenchmarkTarget.atLeast;
import static dev.chareot.benchmarks.BenchmarkTarget.atMost;
import static dev.chareot.benchmarks.BenchmarkTarget.under;

import dev.chareot.apps.BundledPrograms;
import dev.chareot.benchmarks.BalancingBenchmarkOptions;
import dev.chareot.benchmarks.BenchmarkTarget;
import dev.chareot.benchmarks.ChareotLauncher;
import dev.chareot.benchmarks.PairedGroup;
import dev.chareot.benchmarks.internal.md.MdInputs;
import dev.chareot.benchmarks.internal.workload.LoadPattern;
import dev.chareot.runtime.BadInputException;
import java.nio.file.Path;
import java.util.List;

/** The cases of the balancing benchmark, each with its baseline and its target. */
public final class BalancingBenchmark {
  private static final String SMALL_TORUS = "torus:4x4";
  private static final String MEDIUM_TORUS = "torus:4x4x4";
  private static final String LARGE_TORUS = "torus:8x8x8";
  private static final int LONG_RUN_STEPS = 600;
  private static final int MAX_VERTICES = 10_000_000;
  private static final String NO_DHFR =
      "DHFR is not in " + MdInputs.DHFR_PME.getParent() + "; name it with --config";

  private final BalancingBenchmarkOptions options;
  private final BalancingCommands commands;

  private BalancingBenchmark(BalancingBenchmarkOptions options, ChareotLauncher launcher) {
    this.options = options;
    this.commands = new BalancingCommands(options, launcher);
  }

  /** The groups that hold a case which the options choose. */
  public static List<PairedGroup> groups(
      BalancingBenchmarkOptions options, ChareotLauncher launcher) {
    require(options.rounds() >= 1, "--rounds must be 1 or more, not " + options.rounds());
    require(options.steps().orElse(1) >= 1, "--steps must be 1 or more");
    require(
        options.vertices() >= 2 && options.vertices() <= MAX_VERTICES,
        "--vertices must be from 2 to " + MAX_VERTICES + ", not " + options.vertices());
    require(
        options.program() != null || options.classPath().isEmpty(), "--class-path needs --program");
    return new BalancingBenchmark(options, launcher).chosenGroups();
  }

  private List<PairedGroup> chosenGroups() {
    List<CaseGroup> all = List.of(patterns(), programs(), md(), sharedCore(), modelling(), hub());
    List<String> names = all.stream().map(CaseGroup::name).toList();
    for (String name : options.groups()) {
      require(
          names.contains(name),
          "there is no group '" + name + "'; there are " + String.join(", ", names));
    }
    List<PairedGroup> chosen =
        all.stream()
            .filter(group -> options.groups().isEmpty() || options.groups().contains(group.name()))
            .filter(group -> !group.isEmpty())
            .map(group -> group.inRounds(options.rounds()))
            .toList();
    require(!chosen.isEmpty(), "no case of balancing has '" + options.only() + "' in its name");
    return chosen;
  }

  private CaseGroup patterns() {
    CaseGroup group =
        group(
            "patterns",
            "A step over that of 'even --balancer none'. A speed-up is the pattern under 'none' over default flags.");
    ChareotRun perfect = commands.pattern(LoadPattern.EVEN.argument()).unbalanced();
    for (String pattern : commands.patterns()) {
      ChareotRun run = commands.pattern(pattern);
      addPattern(group, pattern, run, perfect);
      addPattern(group, pattern + " on " + SMALL_TORUS, run.on(SMALL_TORUS), perfect);
      group.add(pattern + ", speed-up", RunMetric.SECOND_HALF, run.unbalanced(), run, null);
    }
    return group;
  }

  private static void addPattern(
      CaseGroup group, String label, ChareotRun run, ChareotRun perfect) {
    group.add(label + ", second half", RunMetric.SECOND_HALF, run, perfect, atMost(1.10));
    group.add(label + ", all steps", RunMetric.ALL_STEPS, run, perfect, null);
  }

  private CaseGroup programs() {
    CaseGroup group =
        group("programs", "The whole process under default flags, over that under 'none'.");
    for (String name : BundledPrograms.names()) {
      addWholeRun(group, name, commands.program(name), atMost(1.03));
    }
    addWholeRun(
        group, "stencil --hotspot", commands.program("stencil").with("--hotspot"), under(1));
    addWholeRun(
        group,
        "stencil --hotspot --steps " + options.steps().orElse(LONG_RUN_STEPS),
        commands.program("stencil", LONG_RUN_STEPS).with("--hotspot"),
        under(1));
    return group;
  }

  private static void addWholeRun(
      CaseGroup group, String label, ChareotRun run, BenchmarkTarget target) {
    group.add(label, RunMetric.WHOLE_PROCESS, run, run.unbalanced(), target);
  }

  private CaseGroup md() {
    CaseGroup group =
        group(
            "md",
            "The built-in system on "
                + MEDIUM_TORUS
                + " under default flags; its time is over that under 'none'.");
    ChareotRun run = commands.program("md", LONG_RUN_STEPS).on(MEDIUM_TORUS);
    addWholeRun(group, "whole process", run, atMost(1.15));
    group.add("last phase's hop-bytes, modelled", RunMetric.LAST_HOP_BYTES, run, null, null);
    group.add("last phase's imbalance", RunMetric.LAST_IMBALANCE, run, null, atMost(1.10));
    return group;
  }

  private CaseGroup sharedCore() {
    CaseGroup group =
        group(
            "shared-core",
            "Two JVMs, one beside a busy loop: a step under 'none' over default flags. The limit is 1.5.");
    List<Path> configs = MdInputs.configs(options.configs(), MdInputs.DHFR);
    if (configs.isEmpty()) {
      group.skip("DHFR", NO_DHFR);
    }
    for (Path config : configs) {
      addSharedCore(group, MdInputs.nameOf(config), configured(config), List.of());
    }
    String even = LoadPattern.EVEN.argument();
    addSharedCore(group, even, commands.pattern(even), commands.classPathFlags());
    return group;
  }

  private static void addSharedCore(
      CaseGroup group, String label, ChareotRun run, List<String> classPathFlags) {
    CorePair.ofThisHost()
        .ifPresentOrElse(
            cores ->
                group.add(
                    label,
                    RunMetric.SECOND_HALF,
                    new SharedCoreRun(run.unbalanced(), classPathFlags, cores),
                    new SharedCoreRun(run, classPathFlags, cores),
                    atLeast(1.3)),
            () -> group.skip(label, "it needs Linux, taskset and two cores"));
  }

  private CaseGroup modelling() {
    CaseGroup group =
        group("modelling", "A step under 'none' on a machine, over that with no machine.");
    List<Path> configs = MdInputs.configs(options.configs(), List.of(MdInputs.DHFR_PME));
    if (configs.isEmpty()) {
      group.skip("DHFR on " + MEDIUM_TORUS, NO_DHFR);
      group.skip("DHFR on " + LARGE_TORUS, NO_DHFR);
    }
    for (Path config : configs) {
      ChareotRun plain = configured(config).unbalanced();
      String label = MdInputs.nameOf(config) + " on ";
      addModelled(group, label + MEDIUM_TORUS, plain.on(MEDIUM_TORUS), plain, atMost(1.15));
      addModelled(group, label + LARGE_TORUS, plain.on(LARGE_TORUS), plain, atMost(1.5));
    }
    return group;
  }

  private static void addModelled(
      CaseGroup group, String label, ChareotRun run, ChareotRun plain, BenchmarkTarget target) {
    group.add(label + ", second half", RunMetric.SECOND_HALF, run, plain, target);
    group.add(label + ", whole process", RunMetric.WHOLE_PROCESS, run, plain, target);
  }

  private CaseGroup hub() {
    CaseGroup group =
        group(
            "hub",
            "Mapping a star of %d vertices on %s, over mapping a grid of as many."
                .formatted(options.vertices(), LARGE_TORUS));
    ChareotRun map = commands.map().on(LARGE_TORUS);
    TimedRun star = new GraphMappingRun(map, SyntheticGraph.STAR, options.vertices());
    TimedRun grid = new GraphMappingRun(map, SyntheticGraph.GRID, options.vertices());
    group.add("whole process", RunMetric.WHOLE_PROCESS, star, grid, atMost(2));
    group.add("strategy alone", RunMetric.STRATEGY, star, grid, null);
    return group;
  }

  private ChareotRun configured(Path config) {
    return commands.program("md", LONG_RUN_STEPS).with(config.toString());
  }

  private CaseGroup group(String name, String description) {
    return new CaseGroup(name, description, options.only());
  }

  private static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new BadInputException(otherwise);
    }
  }
}
