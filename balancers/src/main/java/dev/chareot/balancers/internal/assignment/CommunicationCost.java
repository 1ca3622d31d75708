package dev.chareot.balancers.internal.assignment;

import static dev.chareot.balancers.internal.assignment.Assignment.NOWHERE;

import dev.chareot.balancers.internal.graph.ChareAdjacency;
import dev.chareot.balancers.internal.graph.CsrIndex;
import dev.chareot.balancers.internal.graph.MulticastNets;
import java.util.Arrays;
import java.util.function.IntConsumer;

/**
 * Keeps the cost of an {@link Assignment}'s messages, as bytes times distance, up to date as chares
 * move. A processor that gets a multicast holds a <em>proxy</em> of it, which further members there
 * share at no cost. Unplaced chares cost nothing. Once this object exists, every move must go
 * through it.
 */
public final class CommunicationCost {
  /** The most partners of a chare, or proxies of a multicast, whose processors are visited. */
  private static final int MOST_CANDIDATES = 48;

  private final Assignment assignment;
  private final CsrIndex partners;
  private final double[] partnerBytes;
  private final MulticastNets nets;
  private final Distance distance;
  private final MulticastProxies[] proxies;
  private double total;

  /** How far apart two processors are, the same either way. */
  @FunctionalInterface
  public interface Distance {
    double between(int processorA, int processorB);
  }

  public CommunicationCost(Assignment assignment, ChareAdjacency adjacency, Distance distance) {
    this.assignment = assignment;
    partners = adjacency.partners();
    partnerBytes = adjacency.bytes();
    nets = adjacency.nets();
    this.distance = distance;
    proxies = new MulticastProxies[nets.size()];
    Arrays.setAll(proxies, multicast -> new MulticastProxies());
    int[] start = assignment.toMapping().toArray();
    for (int chare = 0; chare < start.length; chare++) {
      assignment.move(chare, NOWHERE);
    }
    for (int chare = 0; chare < start.length; chare++) {
      move(chare, start[chare]);
    }
  }

  /** The cost of all messages between chares that are placed. */
  public double total() {
    return total;
  }

  /** The cost that an unplaced chare would add on a processor. */
  public double costAt(int chare, int processor) {
    double addedCost = 0;
    for (int arc = partners.starts()[chare]; arc < partners.starts()[chare + 1]; arc++) {
      addedCost += partnerBytes[arc] * distanceTo(partners.items()[arc], processor);
    }
    CsrIndex joined = nets.joined();
    for (int at = joined.starts()[chare]; at < joined.starts()[chare + 1]; at++) {
      int multicast = joined.items()[at];
      if (!proxies[multicast].has(processor)) {
        addedCost += nets.bytes()[multicast] * distanceTo(nets.roots()[multicast], processor);
      }
    }
    CsrIndex rooted = nets.rooted();
    for (int at = rooted.starts()[chare]; at < rooted.starts()[chare + 1]; at++) {
      int multicast = rooted.items()[at];
      for (int i = 0; i < proxies[multicast].size(); i++) {
        addedCost +=
            nets.bytes()[multicast] * distance.between(processor, proxies[multicast].get(i));
      }
    }
    return addedCost;
  }

  private double distanceTo(int chare, int processor) {
    int home = assignment.processorOf(chare);
    return home == NOWHERE ? 0 : distance.between(home, processor);
  }

  /** Puts a chare on a processor, or {@link Assignment#NOWHERE}. */
  public void move(int chare, int to) {
    int from = assignment.processorOf(chare);
    CsrIndex joined = nets.joined();
    if (from != NOWHERE) {
      for (int at = joined.starts()[chare]; at < joined.starts()[chare + 1]; at++) {
        proxies[joined.items()[at]].leave(from);
      }
      total -= costAt(chare, from);
    }
    if (to != NOWHERE) {
      total += costAt(chare, to);
      for (int at = joined.starts()[chare]; at < joined.starts()[chare + 1]; at++) {
        proxies[joined.items()[at]].join(to);
      }
    }
    assignment.move(chare, to);
  }

  /** Visits processors that hold a chare's partners or its multicasts, some more than once. */
  public void forEachPeerProcessor(int chare, IntConsumer processor) {
    for (int i = 0; i < Math.min(partners.size(chare), MOST_CANDIDATES); i++) {
      visitHome(partners.item(chare, i), processor);
    }
    for (int i = 0; i < Math.min(nets.joined().size(chare), MOST_CANDIDATES); i++) {
      int multicast = nets.joined().item(chare, i);
      visitHome(nets.roots()[multicast], processor);
      visitProxies(multicast, processor);
    }
    for (int i = 0; i < Math.min(nets.rooted().size(chare), MOST_CANDIDATES); i++) {
      visitProxies(nets.rooted().item(chare, i), processor);
    }
  }

  private void visitHome(int chare, IntConsumer processor) {
    if (assignment.processorOf(chare) != NOWHERE) {
      processor.accept(assignment.processorOf(chare));
    }
  }

  /**
   * Visits the newest proxies first, since the oldest are on the processors likeliest to be full.
   */
  private void visitProxies(int multicast, IntConsumer processor) {
    int size = proxies[multicast].size();
    for (int i = size - 1; i >= Math.max(0, size - MOST_CANDIDATES); i--) {
      processor.accept(proxies[multicast].get(i));
    }
  }
}
