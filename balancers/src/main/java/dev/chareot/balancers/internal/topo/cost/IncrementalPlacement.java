package dev.chareot.balancers.internal.topo.cost;

import dev.chareot.balancers.internal.assignment.CharesByProcessor;
import dev.chareot.balancers.internal.graph.CsrGraph;
import dev.chareot.balancers.internal.graph.CsrIndex;
import dev.chareot.balancers.internal.graph.MulticastNets;
import org.jspecify.annotations.Nullable;

/**
 * A mapping that is being changed, with the loads and counts that give a move's exact cost without
 * a pass over the whole graph.
 */
public final class IncrementalPlacement {
  private final MappingModel model;
  private final CsrGraph pairs;
  private final MulticastNets nets;
  private final DistanceTable distances;
  private final int[] processorOf;
  private final double[] loads;
  private final NetMemberCounts memberCounts;
  private final MulticastCopyCost copyCost = new MulticastCopyCost();
  private final CharesByProcessor residents;
  private final boolean penalized;
  private @Nullable PatternOverload patterns;

  /** Starts from a copy of each chare's processor. */
  public IncrementalPlacement(MappingModel model, int[] mapping) {
    this.model = model;
    pairs = model.traffic().pairs();
    nets = model.traffic().nets();
    distances = model.distances();
    processorOf = mapping.clone();
    loads = new double[model.processors()];
    memberCounts = NetMemberCounts.of(nets, model.processors());
    residents = new CharesByProcessor(model.chares(), model.processors());
    boolean anyPenalty = false;
    for (double penalty : model.attributes().migrationPenalties()) {
      anyPenalty |= penalty > 0;
    }
    penalized = anyPenalty;
    for (int chare = 0; chare < processorOf.length; chare++) {
      loads[processorOf[chare]] += model.loads()[chare];
      if (!model.isPinned(chare)) {
        residents.add(processorOf[chare], chare);
      }
      for (int rank = 0; rank < nets.joined().size(chare); rank++) {
        memberCounts.add(nets.joined().item(chare, rank), processorOf[chare]);
      }
    }
  }

  public MappingModel model() {
    return model;
  }

  public CharesByProcessor residents() {
    return residents;
  }

  /** A new array of each chare's processor. */
  public int[] mapping() {
    return processorOf.clone();
  }

  public int processorOf(int chare) {
    return processorOf[chare];
  }

  /** How many of a net's members a processor holds. */
  public int membersOn(int net, int processor) {
    return memberCounts.count(net, processor);
  }

  /** The load of a processor's chares. */
  public double load(int processor) {
    return loads[processor];
  }

  /** The load that a processor must lose to come down to a time; negative if it has room. */
  public double excess(int processor, double time) {
    return loads[processor] - model.capacities().room(processor, time);
  }

  /** The longest time of a processor that has a load of chares. */
  public double peak() {
    return model.capacities().peak(loads);
  }

  /**
   * The sum of all traffic times its distance, and of all migration penalties, computed from
   * scratch.
   */
  public double cost() {
    double cost = 0;
    for (int chare = 0; chare < processorOf.length; chare++) {
      int at = processorOf[chare];
      cost += pairCost(chare, at) / 2 + rootCost(chare, at) + migrationPenalty(chare, at);
    }
    return cost;
  }

  /** From now on, a move also pays for the overload that it adds under other patterns of load. */
  public void respect(double[][] patternLoads) {
    patterns =
        patternLoads.length == 0 ? null : new PatternOverload(model, patternLoads, processorOf);
  }

  /**
   * How much {@link #cost} would rise if a chare moved to another processor, plus any charge for
   * the patterns that are {@linkplain #respect respected}.
   */
  public double moveCost(int chare, int to) {
    int from = processorOf[chare];
    double rise = distances.rise(pairs, chare, processorOf, from, to);
    if (nets.size() > 0) {
      rise += rootRise(chare, from, to) + memberRise(chare, from, to);
    }
    if (patterns != null) {
      rise += patterns.rise(chare, from, to);
    }
    return penalized ? rise + migrationPenalty(chare, to) - migrationPenalty(chare, from) : rise;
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
   * Smooths the cost of multicasts, as {@link MulticastCopyCost} explains; 0 restores the true
   * cost.
   */
  public void smoothing(double smoothing) {
    copyCost.smoothing(smoothing);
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
    if (nets.size() > 0) {
      CsrIndex joined = nets.joined();
      for (int i = joined.starts()[chare]; i < joined.starts()[chare + 1]; i++) {
        memberCounts.remove(joined.items()[i], processorOf[chare]);
        memberCounts.add(joined.items()[i], to);
      }
    }
    if (patterns != null) {
      patterns.move(chare, processorOf[chare], to);
    }
    processorOf[chare] = to;
  }

  private double migrationPenalty(int chare, int at) {
    return model.attributes().homes()[chare] == at
        ? 0
        : model.attributes().migrationPenalties()[chare];
  }

  private double pairCost(int chare, int at) {
    double cost = 0;
    for (int arc = pairs.starts()[chare]; arc < pairs.starts()[chare + 1]; arc++) {
      double distance = distances.between(at, processorOf[pairs.neighbours()[arc]]);
      cost += pairs.weights()[arc] * distance;
    }
    return cost;
  }

  private double rootCost(int chare, int at) {
    CsrIndex rooted = nets.rooted();
    double cost = 0;
    for (int i = rooted.starts()[chare]; i < rooted.starts()[chare + 1]; i++) {
      int net = rooted.items()[i];
      for (int member : nets.members()[net]) {
        double share = copyCost.share(memberCounts.count(net, processorOf[member]));
        cost += nets.bytes()[net] * share * distances.between(at, processorOf[member]);
      }
    }
    return cost;
  }

  private double rootRise(int chare, int from, int to) {
    CsrIndex rooted = nets.rooted();
    double rise = 0;
    for (int i = rooted.starts()[chare]; i < rooted.starts()[chare + 1]; i++) {
      int net = rooted.items()[i];
      double farther = 0;
      for (int member : nets.members()[net]) {
        int there = processorOf[member];
        double share = copyCost.share(memberCounts.count(net, there));
        farther += share * (distances.between(to, there) - distances.between(from, there));
      }
      rise += nets.bytes()[net] * farther;
    }
    return rise;
  }

  /** A member pays only as the first to arrive, and saves only as the last to leave. */
  private double memberRise(int chare, int from, int to) {
    CsrIndex joined = nets.joined();
    double rise = 0;
    for (int i = joined.starts()[chare]; i < joined.starts()[chare + 1]; i++) {
      int net = joined.items()[i];
      int source = processorOf[nets.roots()[net]];
      double saved =
          copyCost.next(memberCounts.count(net, from) - 1) * distances.between(source, from);
      double paid = copyCost.next(memberCounts.count(net, to)) * distances.between(source, to);
      rise += nets.bytes()[net] * (paid - saved);
    }
    return rise;
  }
}
