package dev.chareot.runtime.internal.balancing;

import dev.chareot.balancers.Balancer;
import dev.chareot.balancers.Balancers;
import dev.chareot.balancers.Edge;
import dev.chareot.balancers.Effort;
import dev.chareot.balancers.LoadGraph;
import dev.chareot.balancers.Mapping;
import dev.chareot.balancers.Multicast;
import dev.chareot.balancers.Problem;
import dev.chareot.machine.Machine;
import dev.chareot.runtime.internal.levels.Lender;
import dev.chareot.runtime.internal.measurement.LoadSnapshot;
import dev.chareot.runtime.internal.model.Roster;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Evens out the workers of each JVM, under a named machine, by loans: a lent chare keeps its
 * processor, and runs on another worker. So the modelled figures stay the strategy's own.
 *
 * <p>The choice is itself a mapping problem, with a processor for each worker, and {@code topo}
 * solves it.
 */
public final class LoanPlanner {
  private static final double IMBALANCE_LIMIT = 1.04;
  private static final int ELSEWHERE = -1;

  private final Roster roster;
  private final long seed;

  LoanPlanner(Roster roster, long seed) {
    this.roster = roster;
    this.seed = seed;
  }

  /** The worker that owns each vertex's processor. */
  static int[] owners(Roster roster, Mapping mapping) {
    int[] workers = mapping.toArray();
    Arrays.setAll(workers, vertex -> roster.workerOf(workers[vertex]));
    return workers;
  }

  /** The worker that is to run each vertex, once the chares are on these processors. */
  int[] assign(LoadSnapshot snapshot, Mapping mapping) {
    int[] workers = owners(roster, mapping);
    for (int vertex = 0; vertex < workers.length; vertex++) {
      if (mapping.processorOf(vertex) == snapshot.mapping().processorOf(vertex)) {
        workers[vertex] = snapshot.workers()[vertex];
      }
    }
    for (int first = 0; first < roster.workers(); ) {
      int end = first + 1;
      while (end < roster.workers() && roster.together(first, end)) {
        end++;
      }
      evenOut(snapshot, workers, first, end);
      first = end;
    }
    return workers;
  }

  /** The lender of a run in levels, in which each JVM sees only its own chares. */
  public static Lender withinOneJvm(Roster roster) {
    return (own, jvm, seed) -> {
      int[] workers = own.workers().clone();
      new LoanPlanner(roster, seed)
          .evenOut(own, workers, roster.firstWorkerOf(jvm), roster.firstWorkerOf(jvm + 1));
      return workers;
    };
  }

  /** The slowest worker's time over an even share, over all JVMs. */
  double imbalance(LoadSnapshot snapshot, int[] workers) {
    double[] loads = new double[roster.workers()];
    for (int vertex = 0; vertex < workers.length; vertex++) {
      loads[workers[vertex]] += snapshot.graph().load(vertex);
    }
    return snapshot.speeds().imbalance(loads);
  }

  /** Shares the vertices of one JVM's workers, from the first to before the end, among them. */
  private void evenOut(LoadSnapshot snapshot, int[] workers, int first, int end) {
    if (end - first == 1) {
      return;
    }
    int[] vertices =
        IntStream.range(0, workers.length)
            .filter(vertex -> workers[vertex] >= first && workers[vertex] < end)
            .toArray();
    Problem problem =
        Problem.builder(subgraph(snapshot.graph(), vertices), Machine.local(end - first))
            .current(
                Mapping.of(
                    Arrays.stream(vertices).map(vertex -> workers[vertex] - first).toArray()))
            .speeds(IntStream.range(first, end).mapToDouble(snapshot.speeds()::of).toArray())
            .step(snapshot.step())
            .history(snapshot.history())
            .imbalanceLimit(IMBALANCE_LIMIT)
            .effort(Effort.FAST)
            .timedLoads(true)
            .seed(seed)
            .threads(1)
            .build();
    Mapping evened = Balancers.named("topo", Balancer.class.getClassLoader()).balance(problem);
    for (int vertex = 0; vertex < vertices.length; vertex++) {
      workers[vertices[vertex]] = first + evened.processorOf(vertex);
    }
  }

  /** Some vertices, with the traffic among them. */
  private static LoadGraph subgraph(LoadGraph graph, int[] vertices) {
    if (vertices.length == graph.chares()) {
      return graph;
    }
    int[] numbers = new int[graph.chares()];
    Arrays.fill(numbers, ELSEWHERE);
    LoadGraph.Builder part = LoadGraph.builder(vertices.length);
    for (int number = 0; number < vertices.length; number++) {
      int vertex = vertices[number];
      numbers[vertex] = number;
      part.load(number, graph.load(vertex))
          .id(number, graph.id(vertex))
          .sizeBytes(number, graph.sizeBytes(vertex));
      if (graph.isPinned(vertex)) {
        part.pin(number);
      }
    }
    for (int vertex : vertices) {
      addTrafficFrom(graph, vertex, numbers, part);
    }
    return part.build();
  }

  private static void addTrafficFrom(
      LoadGraph graph, int vertex, int[] numbers, LoadGraph.Builder part) {
    for (Edge edge : graph.edgesOf(vertex)) {
      if (edge.from() == vertex && numbers[edge.to()] != ELSEWHERE) {
        part.edge(numbers[vertex], numbers[edge.to()], edge.bytes(), edge.messages());
      }
    }
    for (Multicast multicast : graph.multicastsOf(vertex)) {
      if (multicast.root() == vertex) {
        int[] members =
            Arrays.stream(multicast.members())
                .map(member -> numbers[member])
                .filter(member -> member != ELSEWHERE)
                .toArray();
        if (members.length > 0) {
          part.multicast(numbers[vertex], members, multicast.bytesOut(), multicast.bytesBack());
        }
      }
    }
  }
}
