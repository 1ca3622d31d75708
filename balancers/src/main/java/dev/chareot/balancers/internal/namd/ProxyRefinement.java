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
 * Lowers hop-bytes by dropping proxies that the first placement did not need. A proxy goes only
 * when all the computes that use it do, so they move together, and each may push another out of a
 * full processor. A trial that adds hop-bytes is undone. Patches stay where they were laid.
 */
final class ProxyRefinement {
  /** The most chares of one processor that are looked at. */
  private static final int MOST_RESIDENTS = 48;

  /**
   * A proxy that more computes than this use is worth keeping, so no attempt is made to drop it.
   */
  private static final int MOST_USERS = 6;

  /** The most full processors, the cheapest first, that are searched for a compute to push out. */
  private static final int MOST_FULL_PROCESSORS = 3;

  /** Passes end once one saves less than this share of the hop-bytes. */
  private static final double LEAST_SAVING = 1e-3;

  private final NamdContext context;
  private final Assignment assignment;
  private final CommunicationCost communication;
  private final ProcessorSearch processorSearch;
  private final Deque<Move> undo = new ArrayDeque<>();

  private record Move(int chare, int processor) {}

  ProxyRefinement(
      NamdContext context,
      Assignment assignment,
      CommunicationCost communication,
      ProcessorSearch processorSearch) {
    this.context = context;
    this.assignment = assignment;
    this.communication = communication;
    this.processorSearch = processorSearch;
  }

  /** Returns the number of passes made. */
  int run(int mostPasses) {
    int passes = 0;
    double before = Double.POSITIVE_INFINITY;
    for (; passes < mostPasses && communication.total() < before * (1 - LEAST_SAVING); passes++) {
      before = communication.total();
      for (int at = 0; at < context.neighbours().length && !context.problem().outOfTime(); at++) {
        for (int multicast : proxiesOn(at)) {
          tryToDrop(multicast, at);
        }
      }
    }
    return passes;
  }

  private IntStream computesOn(int processor) {
    return Arrays.stream(assignment.residents(processor, MOST_RESIDENTS))
        .filter(context::isMovableCompute);
  }

  private int[] proxiesOn(int processor) {
    MulticastNets nets = context.nets();
    return computesOn(processor)
        .flatMap(nets.joined()::stream)
        .distinct()
        .filter(multicast -> assignment.processorOf(nets.roots()[multicast]) != processor)
        .toArray();
  }

  private void tryToDrop(int multicast, int processor) {
    IntStream users =
        computesOn(processor).filter(c -> context.nets().joined().contains(c, multicast));
    int[] leaving = SortOrders.heaviestFirst(users, context.problem().graph());
    if (leaving.length > MOST_USERS) {
      return;
    }
    double before = communication.total();
    undo.clear();
    Arrays.stream(leaving).forEach(compute -> move(compute, NOWHERE));
    for (int compute : leaving) {
      if (!relocate(compute, processor, before)) {
        undoTo(0);
        return;
      }
    }
  }

  /** Places a compute away from its old processor, if the total can stay within a budget. */
  private boolean relocate(int compute, int old, double budget) {
    int processor = processorSearch.best(compute, old);
    double least = processor == NOWHERE ? Double.POSITIVE_INFINITY : totalWith(compute, processor);
    int pushed = NOWHERE;
    for (int full : fullProcessors(compute, old, Math.min(least, budget))) {
      for (int other : computesOn(full).filter(c -> makesRoom(c, compute)).toArray()) {
        int mark = undo.size();
        if (push(compute, other) && communication.total() < least) {
          least = communication.total();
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
    move(compute, processor);
    return true;
  }

  private int[] fullProcessors(int compute, int old, double bound) {
    IntStream full =
        Arrays.stream(processorSearch.around(compute, old))
            .filter(at -> at != old && !assignment.fits(compute, at))
            .filter(at -> totalWith(compute, at) <= bound);
    int[] cheapestFirst = SortOrders.rising(full, at -> communication.costAt(compute, at));
    return Arrays.copyOf(cheapestFirst, Math.min(MOST_FULL_PROCESSORS, cheapestFirst.length));
  }

  private double totalWith(int compute, int processor) {
    return communication.total() + communication.costAt(compute, processor);
  }

  private boolean makesRoom(int leaver, int newcomer) {
    LoadGraph graph = context.problem().graph();
    double change = graph.load(newcomer) - graph.load(leaver);
    return assignment.timeWith(assignment.processorOf(leaver), change) <= assignment.ceiling();
  }

  /** Gives a compute another's place, and says whether the other found a new one. */
  private boolean push(int compute, int other) {
    int place = assignment.processorOf(other);
    move(other, NOWHERE);
    move(compute, place);
    int newHome = processorSearch.best(other, place);
    move(other, newHome);
    return newHome != NOWHERE;
  }

  private void move(int chare, int to) {
    undo.push(new Move(chare, assignment.processorOf(chare)));
    communication.move(chare, to);
  }

  private void undoTo(int mark) {
    while (undo.size() > mark) {
      Move move = undo.pop();
      communication.move(move.chare(), move.processor());
    }
  }
}
