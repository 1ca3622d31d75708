package dev.chareot.balancers.internal.namd;

import static dev.chareot.balancers.internal.assignment.Assignment.NOWHERE;

import dev.chareot.balancers.LoadGraph;
import dev.chareot.balancers.Mapping;
import dev.chareot.balancers.internal.assignment.Assignment;
import dev.chareot.balancers.internal.assignment.CommunicationCost;
import dev.chareot.balancers.internal.assignment.SortOrders;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;

/**
 * A mapping that {@link NamdBalancer} considers: one layout of the patches, with the computes
 * placed around it.
 */
final class CandidateMapping {
  private final NamdContext context;
  private final Assignment assignment;
  private final CommunicationCost communication;
  private final ProcessorSearch processorSearch;

  /** Lays the patches on their homes, and then places the computes in the order given. */
  CandidateMapping(NamdContext context, int[] patches, int[] homes, int[] computes) {
    this.context = context;
    assignment = Assignment.pinned(context.problem());
    communication = new CommunicationCost(assignment, context.adjacency(), context.hops());
    processorSearch = new ProcessorSearch(assignment, communication, context);
    for (int i = 0; i < patches.length; i++) {
      communication.move(patches[i], homes[i]);
    }
    Arrays.stream(computes).forEach(this::place);
    shed();
  }

  private void place(int chare) {
    int processor = processorSearch.best(chare, NOWHERE);
    boolean idle = context.problem().graph().load(chare) == 0;
    if (processor == NOWHERE) {
      processor =
          idle ? context.problem().current().processorOf(chare) : assignment.earliestFor(chare);
    }
    communication.move(chare, processor);
  }

  /**
   * Moves chares off the processors that are over the limit: computes first, and patches only if
   * that is not enough.
   */
  private void shed() {
    LoadGraph graph = context.problem().graph();
    for (int processor = 0; processor < context.neighbours().length; processor++) {
      if (assignment.time(processor) > assignment.ceiling()) {
        IntStream movable =
            Arrays.stream(assignment.residents(processor, Integer.MAX_VALUE))
                .filter(chare -> !graph.isPinned(chare) && graph.load(chare) > 0);
        for (int chare : SortOrders.rising(movable, c -> context.patches().get(c) ? 1 : 0)) {
          relieve(processor, chare);
        }
      }
    }
  }

  private void relieve(int processor, int chare) {
    double before = assignment.time(processor);
    if (before > assignment.ceiling()) {
      communication.move(chare, NOWHERE);
      place(chare);
      if (assignment.time(assignment.processorOf(chare)) >= before) {
        communication.move(chare, processor);
      }
    }
  }

  /**
   * Lowers the hop-bytes in at most so many passes over the computes, and says how many it made.
   */
  int refine(int passes) {
    return new ProxyRefinement(context, assignment, communication, processorSearch).run(passes);
  }

  /** Orders candidates by their peak where it is over the limit, and then by hop-bytes. */
  static Comparator<CandidateMapping> bestFirst() {
    return Comparator.<CandidateMapping>comparingDouble(
            candidate -> Math.max(candidate.assignment.ceiling(), candidate.assignment.peak()))
        .thenComparingDouble(candidate -> candidate.communication.total());
  }

  Mapping toMapping() {
    return assignment.toMapping();
  }
}
