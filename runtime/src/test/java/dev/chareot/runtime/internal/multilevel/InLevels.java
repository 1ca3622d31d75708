package dev.chareot.runtime.internal.multilevel;

import dev.chareot.balancers.Balancer;
import dev.chareot.balancers.Edge;
import dev.chareot.balancers.LoadGraph;
import dev.chareot.balancers.Mapping;
import dev.chareot.balancers.Problem;
import dev.chareot.machine.Machine;
import dev.chareot.runtime.Shape;
import dev.chareot.runtime.internal.exchange.Supersteps;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Maps a problem in levels with no runtime, and with a JVM for each processor. */
final class InLevels {
  private final Problem problem;
  private final int jvms;
  private final List<List<Integer>> residents;
  private final long[] ids;
  private final LocalSupersteps steps;
  final List<CoarseGraph> posed = new ArrayList<>();

  InLevels(Problem problem) {
    this.problem = problem;
    jvms = problem.machine().processors();
    steps = new LocalSupersteps(jvms);
    residents = Stream.<List<Integer>>generate(ArrayList::new).limit(jvms).toList();
    ids = new long[problem.graph().chares()];
    for (int chare = 0; chare < ids.length; chare++) {
      int jvm = problem.current().processorOf(chare);
      ids[chare] = VertexIds.ofChare(jvm, residents.get(jvm).size());
      residents.get(jvm).add(chare);
    }
  }

  Mapping map(Balancer strategy, int mostVertices, boolean withinProcessors, Optional<Shape> grid) {
    ClusterRules rules =
        new ClusterRules(
            mostVertices, problem.graph().totalLoad(), withinProcessors, problem.seed());
    Optional<Tiling> tiling = grid.map(shape -> new Tiling(shape, jvms, mostVertices));
    List<int[]> shares =
        steps.run(
            side -> {
              List<Integer> own = residents.get(side.self());
              return GraphHierarchy.of(
                      side,
                      shareOf(own),
                      rules,
                      tiling.map(tiles -> new TiledGrid(tiles, own::get)))
                  .thenCompose(hierarchy -> mapAndRefine(side, hierarchy, strategy));
            });
    int[] mapping = problem.current().toArray();
    for (int jvm = 0; jvm < jvms; jvm++) {
      for (int vertex = 0; vertex < shares.get(jvm).length; vertex++) {
        mapping[residents.get(jvm).get(vertex)] = shares.get(jvm)[vertex];
      }
    }
    return Mapping.of(mapping);
  }

  private CompletableFuture<int[]> mapAndRefine(
      Supersteps side, GraphHierarchy hierarchy, Balancer strategy) {
    Machine machine = problem.machine();
    RefinementRules rules =
        new RefinementRules(
            (first, second) -> machine.hops(first, second),
            RefinementRules.stridesOf(machine),
            IntStream.range(0, jvms).toArray(),
            IntStream.range(0, jvms).mapToDouble(problem::speed).toArray(),
            problem.imbalanceLimit(),
            (1 + problem.imbalanceLimit()) / 2,
            problem.effort());
    return CoarseGraph.map(
            side,
            hierarchy.coarsest(),
            rules.speeds(),
            name -> Optional.empty(),
            coarse -> {
              posed.add(coarse);
              return Optional.of(
                  strategy.balance(
                      Problem.builder(coarse.graph(), machine)
                          .current(coarse.current())
                          .speeds(rules.speeds())
                          .effort(problem.effort())
                          .seed(problem.seed())
                          .threads(1)
                          .build()));
            })
        .thenCompose(mapped -> hierarchy.uncoarsen(mapped.orElseThrow(), currentLoads(), rules));
  }

  private double[] currentLoads() {
    double[] loads = new double[jvms];
    Arrays.setAll(
        loads, jvm -> residents.get(jvm).stream().mapToDouble(problem.graph()::load).sum());
    return loads;
  }

  private GraphShare shareOf(List<Integer> chares) {
    LoadGraph graph = problem.graph();
    GraphShare.Builder share = new GraphShare.Builder();
    for (int chare : chares) {
      share.add(
          ids[chare],
          new Vertex(
              chare,
              graph.load(chare),
              1,
              problem.current().processorOf(chare),
              graph.isPinned(chare),
              graph.coordinates(chare)));
      for (Edge edge : graph.edgesOf(chare)) {
        share.addArc(
            ids[chare],
            ids[edge.from() == chare ? edge.to() : edge.from()],
            (float) edge.bytes(),
            1);
      }
    }
    return share.build();
  }
}
