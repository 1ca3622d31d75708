package dev.chareot.balancers.internal.namd;

import static dev.chareot.balancers.internal.assignment.Assignment.NOWHERE;

import dev.chareot.balancers.LoadGraph;
import dev.chareot.balancers.internal.assignment.Assignment;
import dev.chareot.balancers.internal.assignment.CommunicationCost;
import dev.chareot.balancers.internal.assignment.SortOrders;
import dev.chareot.balancers.internal.graph.MulticastNets;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.stream.IntStream;

/**
 * Drops proxies that the first placement did not need. A proxy goes only when all the computes that
 * use it do, so they move together, and each may push another out of a full processor. A trial that
 * adds hop-bytes is undone. Patches stay where they were laid.
 */
final class ProxyRefinement {
  /** So many of a processor's chares are looked at. */
  private static final int MOST_RESIDENTS = 48;

  /** A proxy with more users than this is well used. */
  private static final int MOST_USERS = 6;

  /** So many full processors, the cheapest first, are searched for a compute to push out. */
  private static final int MOST_FULL_SITES = 3;

  /** Passes end once one saves less than this share of the hop-bytes. */
  private static final double LEAST_SAVING = 1e-3;

  private final NamdContext terrain;
  private final Assignment assignment;
  private final CommunicationCost traffic;
  private final ProcessorSearch sites;
  private final Deque<Move> undo = new ArrayDeque<>();

  private record Move(int chare, int processor) {}

  ProxyRefinement(
      NamdContext terrain,
      Assignment assignment,
      CommunicationCost traffic,
      ProcessorSearch sites) {
    this.terrain = terrain;
    this.assignment = assignment;
    this.traffic = traffic;
    this.sites = sites;
  }

  /** Returns the number of passes made. */
  int run(int mostPasses) {
    int passes = 0;
    double before = Double.POSITIVE_INFINITY;
    for (; passes < mostPasses && traffic.total() < before * (1 - LEAST_SAVING); passes++) {
      before = traffic.total();
      for (int at = 0; at < terrain.neighbours().length && !terrain.problem().outOfTime(); at++) {
        for (int multicast : proxiesOn(at)) {
          tryToDrop(multicast, at);
        }
      }
    }
    return passes;
  }

  private IntStream computesOn(int processor) {
    return Arrays.stream(assignment.residents(processor, MOST_RESIDENTS))
        .filter(terrain::isMovableCompute);
  }

  private int[] proxiesOn(int processor) {
    MulticastNets nets = terrain.nets();
    return computesOn(processor)
        .flatMap(nets.joined()::stream)
        .distinct()
        .filter(multicast -> assignment.processorOf(nets.roots()[multicast]) != processor)
        .toArray();
  }

  private void tryToDrop(int multicast, int processor) {
    IntStream users =
        computesOn(processor).filter(c -> terrain.nets().joined().contains(c, multicast));
    int[] leaving = SortOrders.heaviestFirst(users, terrain.problem().graph());
    if (leaving.length > MOST_USERS) {
      return;
    }
    double before = traffic.total();
    undo.clear();
    Arrays.stream(leaving).forEach(compute -> move(compute, NOWHERE));
    for (int compute : leaving) {
      if (!resettle(compute, processor, before)) {
        undoTo(0);
        return;
      }
    }
  }

  /** Places a compute away from its old processor, if the total can stay within a budget. */
  private boolean resettle(int compute, int old, double budget) {
    int site = sites.best(compute, old);
    double least = site == NOWHERE ? Double.POSITIVE_INFINITY : totalWith(compute, site);
    int pushed = NOWHERE;
    for (int full : fullSites(compute, old, Math.min(least, budget))) {
      for (int other : computesOn(full).filter(c -> makesRoom(c, compute)).toArray()) {
        int mark = undo.size();
        if (push(compute, other) && traffic.total() < least) {
          least = traffic.total();
          pushed = other;
        }
        undoTo(mark);
      }
    }
    if (least > budget) {
      return false;
    }
    if (pushed != NOWHERE) {
      return push(compute, pushed);
    }
    move(compute, site);
    return true;
  }

  private int[] fullSites(int compute, int old, double bound) {
    IntStream full =
        Arrays.stream(sites.around(compute, old))
            .filter(at -> at != old && !assignment.fits(compute, at))
            .filter(at -> totalWith(compute, at) <= bound);
    int[] cheapestFirst = SortOrders.rising(full, at -> traffic.priceAt(compute, at));
    return Arrays.copyOf(cheapestFirst, Math.min(MOST_FULL_SITES, cheapestFirst.length));
  }

  private double totalWith(int compute, int site) {
    return traffic.total() + traffic.priceAt(compute, site);
  }

  private boolean makesRoom(int leaver, int newcomer) {
    LoadGraph graph = terrain.problem().graph();
    double change = graph.load(newcomer) - graph.load(leaver);
    return assignment.timeWith(assignment.processorOf(leaver), change) <= assignment.ceiling();
  }

  /** Gives a compute another's place, and says whether the other found a new one. */
  private boolean push(int compute, int other) {
    int place = assignment.processorOf(other);
    move(other, NOWHERE);
    move(compute, place);
    int refuge = sites.best(other, place);
    move(other, refuge);
    return refuge != NOWHERE;
  }

  private void move(int chare, int to) {
    undo.push(new Move(chare, assignment.processorOf(chare)));
    traffic.move(chare, to);
  }

  private void undoTo(int mark) {
    while (undo.size() > mark) {
      Move move = undo.pop();
      traffic.move(move.chare(), move.processor());
    }
  }
}
