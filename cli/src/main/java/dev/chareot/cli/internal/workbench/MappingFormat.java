package dev.chareot.cli.internal.workbench;

import dev.chareot.balancers.Mapping;
import dev.chareot.balancers.files.Workload;
import dev.chareot.machine.Machine;
import dev.chareot.runtime.BadInputException;
import dev.chareot.runtime.RunFailedException;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The ways to write a mapping. In those for MPI, chare {@code i} is rank {@code i}. */
public enum MappingFormat {
  /** A processor on each line. */
  PLAIN,
  /** The number of vertices, then each one's label and processor. */
  SCOTCH,
  /** An Open MPI rank file, with the machine's hosts, or else places in the job's list of them. */
  OPENMPI,
  /** Cray's {@code MPICH_RANK_ORDER}: the ranks in the order that they fill the nodes. */
  CRAY;

  /** Whether it places ranks, of which each takes a core whatever its load. */
  boolean placesRanks() {
    return this == OPENMPI || this == CRAY;
  }

  /**
   * Refuses, before any mapping is computed, a number of chares that this format cannot express.
   */
  void requireFit(int chares, Machine machine) {
    if (this == CRAY && chares % machine.nodes() != 0) {
      throw new BadInputException(
          "--out-format: a Cray rank order fills every node alike, which %d ranks on %d nodes cannot do"
              .formatted(chares, machine.nodes()));
    }
  }

  String text(Mapping mapping, Workload workload, Machine machine, Consumer<String> warnings) {
    int chares = mapping.size();
    return switch (this) {
      case PLAIN -> lines(chares, chare -> Integer.toString(mapping.processorOf(chare)));
      case SCOTCH ->
          chares
              + "\n"
              + lines(chares, chare -> workload.label(chare) + "\t" + mapping.processorOf(chare));
      case OPENMPI -> rankFile(mapping, machine, warnings);
      case CRAY -> rankOrder(mapping, machine);
    };
  }

  private static String rankFile(Mapping mapping, Machine machine, Consumer<String> warnings) {
    RankFile file = new RankFile(mapping, machine, byProcessor(mapping));
    OptionalInt needed = file.coresNeeded();
    if (needed.isPresent()) {
      warnings.accept(
          "Open MPI gives each rank a core of its own, so the rank file needs hosts with %d cores; --cores-per-node is %d"
              .formatted(needed.getAsInt(), machine.coresPerNode()));
    }
    return lines(mapping.size(), file::line);
  }

  private static List<Integer> byProcessor(Mapping mapping) {
    return IntStream.range(0, mapping.size())
        .boxed()
        .sorted(Comparator.comparingInt(mapping::processorOf))
        .toList();
  }

  private static String rankOrder(Mapping mapping, Machine machine) {
    int perNode = mapping.size() / machine.nodes();
    List<Integer> ranks = byProcessor(mapping);
    for (int at = 0; at < ranks.size(); at++) {
      if (machine.nodeOf(mapping.processorOf(ranks.get(at))) != at / perNode) {
        throw new RunFailedException(
            "a Cray rank order needs %d ranks on every node, but the mapping is uneven; try %s"
                .formatted(
                    perNode,
                    perNode % machine.coresPerNode() == 0
                        ? "another balancer"
                        : "--cores-per-node " + perNode),
            null);
      }
    }
    List<Integer> nodes = HostOrder.of(machine).stream().flatMap(List::stream).toList();
    return lines(
        ranks.isEmpty() ? 0 : nodes.size(),
        at ->
            ranks.subList(nodes.get(at) * perNode, (nodes.get(at) + 1) * perNode).stream()
                .map(String::valueOf)
                .collect(Collectors.joining(",")));
  }

  private static String lines(int count, IntFunction<String> line) {
    StringBuilder text = new StringBuilder();
    for (int number = 0; number < count; number++) {
      text.append(line.apply(number)).append('\n');
    }
    return text.toString();
  }
}
