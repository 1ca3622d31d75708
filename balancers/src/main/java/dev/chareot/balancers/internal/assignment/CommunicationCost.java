package dev.chareot.balancers.internal.assignment;

import static dev.chareot.balancers.internal.assignment.Assignment.NOWHERE;

import dev.chareot.balancers.internal.graph.ChareAdjacency;
import dev.chareot.balancers.internal.graph.CsrIndex;
import dev.chareot.balancers.internal.graph.MulticastNets;
import java.util.Arrays;
import java.util.function.IntConsumer;

/**
 * Prices an assignment's messages, as bytes times distance. A processor that gets a multicast holds
 * a <em>proxy</em> of it, which further members there share for nothing. Chares that are nowhere
 * cost nothing. Once this exists, every move must go through it.
 */
public final class CommunicationCost {
  /** Of a chare's partners, or of a multicast's proxies, so many are offered as places. */
  private static final int MOST_PLACES = 48;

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

  public CommunicationCost(Assignment assignment, ChareAdjacency wiring, Distance distance) {
    this.assignment = assignment;
    partners = wiring.partners();
    partnerBytes = wiring.bytes();
    nets = wiring.nets();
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

  /** The price of all messages between chares that are placed. */
  public double total() {
    return total;
  }

  /** What it would add to put a chare, which is nowhere, on a processor. */
  public double priceAt(int chare, int processor) {
    double price = 0;
    for (int arc = partners.starts()[chare]; arc < partners.starts()[chare + 1]; arc++) {
      price += partnerBytes[arc] * distanceTo(partners.items()[arc], processor);
    }
    CsrIndex joined = nets.joined();
    for (int at = joined.starts()[chare]; at < joined.starts()[chare + 1]; at++) {
      int multicast = joined.items()[at];
      if (!proxies[multicast].has(processor)) {
        price += nets.bytes()[multicast] * distanceTo(nets.roots()[multicast], processor);
      }
    }
    CsrIndex rooted = nets.rooted();
    for (int at = rooted.starts()[chare]; at < rooted.starts()[chare + 1]; at++) {
      int multicast = rooted.items()[at];
      for (int i = 0; i < proxies[multicast].size(); i++) {
        price += nets.bytes()[multicast] * distance.between(processor, proxies[multicast].get(i));
      }
    }
    return price;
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
      total -= priceAt(chare, from);
    }
    if (to != NOWHERE) {
      total += priceAt(chare, to);
      for (int at = joined.starts()[chare]; at < joined.starts()[chare + 1]; at++) {
        proxies[joined.items()[at]].join(to);
      }
    }
    assignment.move(chare, to);
  }

  /** Visits processors that hold a chare's partners or its multicasts, some more than once. */
  public void forEachPlaceOfPeers(int chare, IntConsumer processor) {
    for (int i = 0; i < Math.min(partners.size(chare), MOST_PLACES); i++) {
      visitHome(partners.item(chare, i), processor);
    }
    for (int i = 0; i < Math.min(nets.joined().size(chare), MOST_PLACES); i++) {
      int multicast = nets.joined().item(chare, i);
      visitHome(nets.roots()[multicast], processor);
      visitProxies(multicast, processor);
    }
    for (int i = 0; i < Math.min(nets.rooted().size(chare), MOST_PLACES); i++) {
      visitProxies(nets.rooted().item(chare, i), processor);
    }
  }

  private void visitHome(int chare, IntConsumer processor) {
    if (assignment.processorOf(chare) != NOWHERE) {
      processor.accept(assignment.processorOf(chare));
    }
  }

  /** The newest come first, since the oldest are the likeliest to be full. */
  private void visitProxies(int multicast, IntConsumer processor) {
    int size = proxies[multicast].size();
    for (int i = size - 1; i >= Math.max(0, size - MOST_PLACES); i--) {
      processor.accept(proxies[multicast].get(i));
    }
  }
}
