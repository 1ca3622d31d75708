package dev.chareot.balancers.internal.topo.cost;

import dev.chareot.balancers.LoadGraph;
import dev.chareot.balancers.Problem;
import dev.chareot.machine.Machine;
import java.util.Arrays;
import java.util.stream.IntStream;

/** A problem in the arrays and units that the search uses, at one level of coarsening. */
public record MappingModel(
    Problem problem,
    ChareAttributes attributes,
    CommunicationGraph traffic,
    TopologyShape shape,
    DistanceTable distances,
    ProcessorCapacities capacities) {

  /**
   * Prepares a problem that has at least one chare.
   *
   * @param machine whose distances count; it has as many processors as the problem's
   * @param headroom the part of the allowed imbalance that is left unspent
   */
  public static MappingModel of(Problem problem, Machine machine, double headroom) {
    LoadGraph graph = problem.graph();
    int processors = machine.processors();
    double[] speeds = IntStream.range(0, processors).mapToDouble(problem::speed).toArray();
    double[] backgrounds =
        IntStream.range(0, processors).mapToDouble(problem::background).toArray();
    double[] loads = new double[graph.chares()];
    // With no load at all, chares count as equal, or they would all gather on one processor.
    Arrays.setAll(loads, chare -> graph.totalLoad() > 0 ? graph.load(chare) : 1);
    double total = Arrays.stream(loads).sum() + Arrays.stream(backgrounds).sum();
    double allSpeed = Arrays.stream(speeds).sum();
    Arrays.setAll(speeds, processor -> speeds[processor] / allSpeed * processors);
    Arrays.setAll(backgrounds, processor -> backgrounds[processor] / total * processors);
    // A chare too heavy for any processor counts as filling the fastest.
    double most = greatestLoad(problem, speeds);
    Arrays.setAll(loads, chare -> Math.min(most, loads[chare] / total * processors));
    boolean[] pinned = new boolean[loads.length];
    for (int chare = 0; chare < pinned.length; chare++) {
      pinned[chare] = graph.isPinned(chare);
    }
    TopologyShape shape = TopologyShape.of(machine);
    return new MappingModel(
        problem,
        new ChareAttributes(loads, pinned, problem.current().toArray(), new double[loads.length]),
        CommunicationGraph.of(graph),
        shape,
        new DistanceTable(shape),
        ProcessorCapacities.of(speeds, backgrounds, loads, problem.imbalanceLimit(), headroom));
  }

  /** The same problem for clusters of chares, which are numbered from 0 up to a count. */
  public MappingModel contract(int[] clusterOf, int count) {
    ChareAttributes clusters = attributes.contract(clusterOf, count);
    return new MappingModel(
        problem, clusters, traffic.contract(clusterOf, count), shape, distances, capacities);
  }

  /** The same problem with a cost for each chare that leaves home. */
  public MappingModel withMigrationPenalties(double[] migrationPenalties) {
    ChareAttributes penalized =
        new ChareAttributes(
            attributes.loads(), attributes.pinned(), attributes.homes(), migrationPenalties);
    return new MappingModel(problem, penalized, traffic, shape, distances, capacities);
  }

  /** The number of chares. */
  public int chares() {
    return attributes.loads().length;
  }

  /** Each chare's load. */
  public double[] loads() {
    return attributes.loads();
  }

  /** The number of processors. */
  public int processors() {
    return capacities.speeds().length;
  }

  /** The load that a chare too heavy for any processor has been cut down to. */
  public double greatestLoad() {
    return greatestLoad(problem, capacities.speeds());
  }

  private static double greatestLoad(Problem problem, double[] speeds) {
    return problem.imbalanceLimit() * Arrays.stream(speeds).max().orElseThrow();
  }

  /** Whether a chare must stay where it is. */
  public boolean isPinned(int chare) {
    return attributes.pinned()[chare];
  }
}
