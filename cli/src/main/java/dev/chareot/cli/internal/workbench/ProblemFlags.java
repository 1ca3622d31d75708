package dev.chareot.cli.internal.workbench;

import dev.chareot.balancers.Balancer;
import dev.chareot.balancers.Balancers;
import dev.chareot.balancers.Mapping;
import dev.chareot.balancers.Problem;
import dev.chareot.balancers.files.Workload;
import dev.chareot.cli.internal.balancing.BalancerFlags;
import dev.chareot.cli.internal.console.ClassPathFlag;
import dev.chareot.cli.internal.console.ConsoleStreams;
import dev.chareot.cli.internal.console.InputErrors;
import dev.chareot.cli.internal.console.SpellingHints;
import dev.chareot.cli.internal.machines.MachineFlags;
import dev.chareot.cli.internal.output.OutputGuard;
import dev.chareot.machine.Machine;
import dev.chareot.runtime.BadInputException;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags that {@code map} and {@code compare} share: what to map, where, and how well. */
final class ProblemFlags {
  @Mixin MachineFlags machine = new MachineFlags();

  @Mixin GraphFlags graph = new GraphFlags();

  @Option(
      names = "--from",
      paramLabel = "FILE",
      description = "The current mapping, plain or Scotch's (default: the recorded one, if any).")
  @Nullable Path from;

  @Option(names = "--fresh", description = "Keep only the pinned chares of the current mapping.")
  boolean fresh;

  @Mixin BalancerFlags tuning = new BalancerFlags();

  @Option(names = "--seed", paramLabel = "N", description = "Seeds the balancers (default: 1).")
  long seed = 1;

  @Mixin ClassPathFlag classPath = new ClassPathFlag();

  /** Asks for the same number of chares on each processor, unless a flag allows otherwise. */
  void placeRanks() {
    graph.equalLoads = true;
    tuning.defaultImbalanceTo(1);
  }

  /** Reads the files, for these strategies to work on. */
  BalancerWorkbench read(List<Balancer> balancers, ConsoleStreams streams) {
    requireKnownOptions(balancers);
    Optional<Machine> named = machine.named(streams);
    Workload workload = graph.read(streams);
    Machine target =
        named
            .or(() -> workload.machine().map(machine::withChanges))
            .orElseThrow(
                () ->
                    new BadInputException(
                        "name a machine to map on, such as --machine torus:8x8x8"));
    Problem.Builder problems =
        Problem.builder(workload.graph(), target)
            .step(workload.step())
            .history(workload.history())
            .seed(seed);
    tuning.applyTo(problems::imbalanceLimit, problems::effort);
    place(workload, target, problems, streams);
    List<Path> inputs = new ArrayList<>(workload.files());
    Stream.of(from, graph.coordinates).filter(Objects::nonNull).forEach(inputs::add);
    classPath.entries().map(File::toPath).forEach(inputs::add);
    return new BalancerWorkbench(
        workload, problems.options(tuning.options()).build(), new OutputGuard(inputs, target));
  }

  private void place(
      Workload workload, Machine target, Problem.Builder problems, ConsoleStreams streams) {
    Optional<Mapping> given =
        Optional.ofNullable(from)
            .map(file -> InputErrors.of("", () -> workload.readMapping(file, target)));
    Mapping known = given.or(workload::mapping).orElse(null);
    if (known == null) {
      return;
    }
    boolean resized = given.isEmpty() && workload.processors() != target.processors();
    if (resized) {
      streams.warn(
          "the run had %d processors and the machine has %d, so the chares are mapped afresh"
              .formatted(workload.processors(), target.processors()));
    }
    if (resized || fresh) {
      problems.pinnedAs(
          Mapping.of(
              IntStream.of(known.toArray()).map(was -> was % target.processors()).toArray()));
    } else {
      problems.current(known);
    }
  }

  private void requireKnownOptions(List<Balancer> balancers) {
    Set<String> known = new TreeSet<>();
    balancers.forEach(balancer -> known.addAll(balancer.options()));
    for (String key : tuning.options().keySet()) {
      if (!known.contains(key)) {
        String choice =
            known.isEmpty() ? "none is taken" : "choose from " + String.join(", ", known);
        throw new BadInputException(
            SpellingHints.hinted(
                "--balancer-option: there is no option '%s'; %s".formatted(key, choice),
                key,
                known));
      }
    }
    for (Balancer balancer : balancers) {
      InputErrors.check(
          "--balancer-option: ",
          () ->
              Balancers.checkOptions(
                  balancer, BalancerWorkbench.ownOptions(balancer, tuning.options())));
    }
  }
}
