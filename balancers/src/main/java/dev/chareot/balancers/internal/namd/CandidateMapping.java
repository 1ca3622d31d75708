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

/** One layout of the patches, with the computes placed around it. */
final class CandidateMapping {
  private final NamdContext terrain;
  private final Assignment assignment;
  private final CommunicationCost traffic;
  private final ProcessorSearch sites;

  /** Lays the patches on their homes, and then places the computes in the order given. */
  CandidateMapping(NamdContext terrain, int[] patches, int[] homes, int[] computes) {
    this.terrain = terrain;
    assignment = Assignment.pinned(terrain.problem());
    traffic = new CommunicationCost(assignment, terrain.wiring(), terrain.hops());
    sites = new ProcessorSearch(assignment, traffic, terrain);
    for (int i = 0; i < patches.length; i++) {
      traffic.move(patches[i], homes[i]);
    }
    Arrays.stream(computes).forEach(this::place);
    shed();
  }

  private void place(int chare) {
    int site = sites.best(chare, NOWHERE);
    boolean idle = terrain.problem().graph().load(chare) == 0;
    if (site == NOWHERE) {
      site = idle ? terrain.problem().current().processorOf(chare) : assignment.earliestFor(chare);
    }
    traffic.move(chare, site);
  }

  /** Relieves the processors that are over the limit, of patches only once computes will not do. */
  private void shed() {
    LoadGraph graph = terrain.problem().graph();
    for (int processor = 0; processor < terrain.neighbours().length; processor++) {
      if (assignment.time(processor) > assignment.ceiling()) {
        IntStream movable =
            Arrays.stream(assignment.residents(processor, Integer.MAX_VALUE))
                .filter(chare -> !graph.isPinned(chare) && graph.load(chare) > 0);
        for (int chare : SortOrders.rising(movable, c -> terrain.patches().get(c) ? 1 : 0)) {
          relieve(processor, chare);
        }
      }
    }
  }

  private void relieve(int processor, int chare) {
    double before = assignment.time(processor);
    if (before > assignment.ceiling()) {
      traffic.move(chare, NOWHERE);
      place(chare);
      if (assignment.time(assignment.processorOf(chare)) >= before) {
        traffic.move(chare, processor);
      }
    }
  }

  /**
   * Lowers the hop-bytes in at most so many passes over the computes, and says how many it made.
   */
  int refine(int passes) {
    return new ProxyRefinement(terrain, assignment, traffic, sites).run(passes);
  }

  /** Balance comes first, as far as the limit; then hop-bytes. */
  static Comparator<CandidateMapping> bestFirst() {
    return Comparator.<CandidateMapping>comparingDouble(
            draft -> Math.max(draft.assignment.ceiling(), draft.assignment.peak()))
        .thenComparingDouble(draft -> draft.traffic.total());
  }

  Mapping toMapping() {
    return assignment.toMapping();
  }
}
