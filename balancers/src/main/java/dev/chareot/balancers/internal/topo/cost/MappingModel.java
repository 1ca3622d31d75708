package dev.chareot.balancers.internal.topo.cost;

import dev.chareot.balancers.LoadGraph;
import dev.chareot.balancers.Problem;
import dev.chareot.machine.Machine;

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
    double[] speeds = new double[processors];
    double[] backgrounds = new double[processors];
    // With no load at all, chares count as equal, or they would all gather on one processor.
    boolean loadless = graph.totalLoad() == 0;
    double total = loadless ? graph.chares() : graph.totalLoad();
    double allSpeed = 0;
    for (int processor = 0; processor < processors; processor++) {
      total += problem.background(processor);
      allSpeed += problem.speed(processor);
    }
    for (int processor = 0; processor < processors; processor++) {
      speeds[processor] = problem.speed(processor) / allSpeed * processors;
      backgrounds[processor] = problem.background(processor) / total * processors;
    }
    // A chare too heavy for any processor counts as filling the fastest.
    double most = problem.imbalanceLimit() * ProcessorCapacities.fastest(speeds);
    double[] loads = new double[graph.chares()];
    boolean[] pinned = new boolean[loads.length];
    for (int chare = 0; chare < loads.length; chare++) {
      loads[chare] = Math.min(most, (loadless ? 1 : graph.load(chare)) / total * processors);
      pinned[chare] = graph.isPinned(chare);
    }
    TopologyShape shape = TopologyShape.of(machine, JvmCrossings.of(problem, machine));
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

  /** The same problem with a cost for each chare that leaves its given home. */
  public MappingModel withMigrationPenalties(int[] homes, double[] migrationPenalties) {
    ChareAttributes penalized =
        new ChareAttributes(attributes.loads(), attributes.pinned(), homes, migrationPenalties);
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
    return problem.imbalanceLimit() * ProcessorCapacities.fastest(capacities.speeds());
  }

  /** Whether a chare must stay where it is. */
  public boolean isPinned(int chare) {
    return attributes.pinned()[chare];
  }
}
