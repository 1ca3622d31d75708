package dev.chareot.balancers.internal.topo.cost;

import dev.chareot.balancers.Mapping;
import dev.chareot.balancers.internal.graph.Groups;

/** A mapping that is being changed, with what it takes to price a move exactly. */
public final class Placement {
  private final Model model;
  private final Graph pairs;
  private final Nets nets;
  private final Distances distances;
  private final int[] processorOf;
  private final double[] loads;
  private final Reach reach;
  private final Residents residents;

  public Placement(Model model, Mapping mapping) {
    this.model = model;
    pairs = model.traffic().pairs();
    nets = model.traffic().nets();
    distances = model.distances();
    processorOf = mapping.toArray();
    loads = new double[model.processors()];
    reach = new Reach(nets, model.processors());
    residents = new Residents(model.chares(), model.processors());
    for (int chare = 0; chare < processorOf.length; chare++) {
      loads[processorOf[chare]] += model.loads()[chare];
      if (!model.isPinned(chare)) {
        residents.add(processorOf[chare], chare);
      }
      for (int rank = 0; rank < nets.joined().size(chare); rank++) {
        reach.add(nets.joined().item(chare, rank), processorOf[chare]);
      }
    }
  }

  public Model model() {
    return model;
  }

  public Residents residents() {
    return residents;
  }

  public Mapping mapping() {
    return Mapping.of(processorOf);
  }

  public int processorOf(int chare) {
    return processorOf[chare];
  }

  public double load(int processor) {
    return loads[processor];
  }

  /** The load of the heaviest processor. */
  public double peak() {
    double peak = 0;
    for (double load : loads) {
      peak = Math.max(peak, load);
    }
    return peak;
  }

  /** All bytes times their {@link Distances}, worked out afresh. */
  public double cost() {
    double cost = 0;
    for (int chare = 0; chare < processorOf.length; chare++) {
      cost += pairCost(chare, processorOf[chare]) / 2 + rootCost(chare, processorOf[chare]);
    }
    return cost;
  }

  /** How much {@link #cost} would rise if a chare moved to another processor. */
  public double moveCost(int chare, int to) {
    int from = processorOf[chare];
    double rise = pairCost(chare, to) - pairCost(chare, from);
    return rise + rootCost(chare, to) - rootCost(chare, from) + memberRise(chare, from, to);
  }

  /**
   * The further rise if, once a chare had moved to a partner's processor, the partner moved back.
   */
  public double returnCost(int chare, int partner) {
    int from = processorOf[chare];
    reassign(chare, processorOf[partner]);
    double rise = moveCost(partner, from);
    reassign(chare, from);
    return rise;
  }

  /**
   * Makes a multicast's cost on a processor grow a little with its members there; 0 restores the
   * true cost. Under the true cost nothing is gained until the last member leaves, so a search has
   * no slope to follow.
   */
  public void blur(double blur) {
    reach.blur(blur);
  }

  /** Moves a chare that is not pinned. */
  public void move(int chare, int to) {
    int from = processorOf[chare];
    loads[from] -= model.loads()[chare];
    loads[to] += model.loads()[chare];
    residents.remove(from, chare);
    residents.add(to, chare);
    reassign(chare, to);
  }

  private void reassign(int chare, int to) {
    Groups joined = nets.joined();
    for (int i = joined.starts()[chare]; i < joined.starts()[chare + 1]; i++) {
      reach.remove(joined.items()[i], processorOf[chare]);
      reach.add(joined.items()[i], to);
    }
    processorOf[chare] = to;
  }

  private double pairCost(int chare, int at) {
    double cost = 0;
    for (int arc = pairs.starts()[chare]; arc < pairs.starts()[chare + 1]; arc++) {
      cost += pairs.weights()[arc] * distances.between(at, processorOf[pairs.neighbours()[arc]]);
    }
    return cost;
  }

  private double rootCost(int chare, int at) {
    Groups rooted = nets.rooted();
    double cost = 0;
    for (int i = rooted.starts()[chare]; i < rooted.starts()[chare + 1]; i++) {
      int net = rooted.items()[i];
      cost += nets.bytes()[net] * reach.distanceFrom(net, at, distances);
    }
    return cost;
  }

  /** A member pays only as the first to arrive, and saves only as the last to leave. */
  private double memberRise(int chare, int from, int to) {
    Groups joined = nets.joined();
    double rise = 0;
    for (int i = joined.starts()[chare]; i < joined.starts()[chare + 1]; i++) {
      int net = joined.items()[i];
      int source = processorOf[nets.roots()[net]];
      double saved = reach.extraCopies(net, from, -1) * distances.between(source, from);
      double paid = reach.extraCopies(net, to, 1) * distances.between(source, to);
      rise += nets.bytes()[net] * (saved + paid);
    }
    return rise;
  }
}
