package dev.chareot.balancers.internal.namd;

import static dev.chareot.balancers.internal.assignment.Assignment.NOWHERE;

import dev.chareot.balancers.internal.assignment.Assignment;
import dev.chareot.balancers.internal.assignment.CommunicationCost;
import dev.chareot.balancers.internal.assignment.HopDistanceCache;
import dev.chareot.balancers.internal.graph.MulticastNets;
import java.util.Arrays;

/**
 * Finds a chare's best processor among those with room, in NAMD's order of search: the homes and
 * proxies of its patches, the brick between the homes, and then shells around the brick. The best
 * is the one that adds the fewest hop-bytes.
 */
final class ProcessorSearch {
  /** The search of the brick and its shells ends after so many processors. */
  private static final int MOST_VISITS = 256;

  private static final int MOST_PATCHES = 8;

  private final Assignment assignment;
  private final CommunicationCost communication;
  private final NamdContext context;
  private final int[] lastSearch;
  private final int[] found;
  private int search;
  private int count;

  ProcessorSearch(Assignment assignment, CommunicationCost communication, NamdContext context) {
    this.assignment = assignment;
    this.communication = communication;
    this.context = context;
    lastSearch = new int[context.neighbours().length];
    found = new int[lastSearch.length];
  }

  /**
   * The best processor for an unplaced chare, other than {@code barred}; {@link Assignment#NOWHERE}
   * if none has room.
   */
  int best(int chare, int barred) {
    int[] processorSearch = around(chare, barred);
    int best = NOWHERE;
    double least = Double.POSITIVE_INFINITY;
    for (int processor : processorSearch) {
      if (processor != barred && assignment.fits(chare, processor)) {
        double addedCost = communication.costAt(chare, processor);
        if (addedCost < least
            || (addedCost == least && assignment.time(processor) < assignment.time(best))) {
          best = processor;
          least = addedCost;
        }
      }
    }
    return best;
  }

  /** The candidate processors for a chare, full ones included. */
  int[] around(int chare, int barred) {
    search++;
    count = 0;
    addBrick(chare);
    int shell = 0;
    while (shell < count && count < MOST_VISITS && !hasRoom(chare, barred, shell)) {
      int end = count;
      for (; shell < end; shell++) {
        Arrays.stream(context.neighbours()[found[shell]]).forEach(this::add);
      }
    }
    communication.forEachPeerProcessor(chare, this::add);
    return Arrays.copyOf(found, count);
  }

  /**
   * Adds the brick: the processors on any shortest path from the first patch's home to another
   * patch's.
   */
  private void addBrick(int chare) {
    MulticastNets nets = context.nets();
    for (int i = 0; i < Math.min(nets.joined().size(chare), MOST_PATCHES); i++) {
      int home = assignment.processorOf(nets.roots()[nets.joined().item(chare, i)]);
      if (home != NOWHERE) {
        add(home);
      }
    }
    if (count == 0) {
      communication.forEachPeerProcessor(chare, this::add);
      return;
    }
    int homes = count;
    for (int head = 0; head < count && count < MOST_VISITS / 2; head++) {
      for (int next : context.neighbours()[found[head]]) {
        if (lastSearch[next] != search && isInBrick(next, homes)) {
          add(next);
        }
      }
    }
  }

  private boolean isInBrick(int processor, int homes) {
    HopDistanceCache hops = context.hops();
    double fromFirst = hops.between(found[0], processor);
    for (int i = 0; i < homes; i++) {
      if (fromFirst + hops.between(processor, found[i]) <= hops.between(found[0], found[i])) {
        return true;
      }
    }
    return false;
  }

  private boolean hasRoom(int chare, int barred, int from) {
    for (int i = from; i < count; i++) {
      if (found[i] != barred && assignment.fits(chare, found[i])) {
        return true;
      }
    }
    return false;
  }

  private void add(int processor) {
    if (lastSearch[processor] != search) {
      lastSearch[processor] = search;
      found[count++] = processor;
    }
  }
}
