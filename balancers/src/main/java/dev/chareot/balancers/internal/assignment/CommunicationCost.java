package dev.chareot.balancers.internal.assignment;

import static dev.chareot.balancers.internal.assignment.Assignment.NOWHERE;

import dev.chareot.balancers.internal.graph.ChareAdjacency;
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
  private final ChareAdjacency wiring;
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
    this.wiring = wiring;
    this.distance = distance;
    proxies = new MulticastProxies[wiring.multicasts()];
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
    int[] partners = wiring.partners(chare);
    for (int i = 0; i < partners.length; i++) {
      price += wiring.bytes(chare)[i] * distanceTo(partners[i], processor);
    }
    for (int multicast : wiring.joinedBy(chare)) {
      if (!proxies[multicast].has(processor)) {
        price += wiring.roundTripBytes(multicast) * distanceTo(wiring.root(multicast), processor);
      }
    }
    for (int multicast : wiring.rootedAt(chare)) {
      for (int i = 0; i < proxies[multicast].size(); i++) {
        price +=
            wiring.roundTripBytes(multicast)
                * distance.between(processor, proxies[multicast].get(i));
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
    if (from != NOWHERE) {
      for (int multicast : wiring.joinedBy(chare)) {
        proxies[multicast].leave(from);
      }
      total -= priceAt(chare, from);
    }
    if (to != NOWHERE) {
      total += priceAt(chare, to);
      for (int multicast : wiring.joinedBy(chare)) {
        proxies[multicast].join(to);
      }
    }
    assignment.move(chare, to);
  }

  /** Visits processors that hold a chare's partners or its multicasts, some more than once. */
  public void forEachPlaceOfPeers(int chare, IntConsumer processor) {
    int[] partners = wiring.partners(chare);
    for (int i = 0; i < Math.min(partners.length, MOST_PLACES); i++) {
      visitHome(partners[i], processor);
    }
    int[] joined = wiring.joinedBy(chare);
    for (int i = 0; i < Math.min(joined.length, MOST_PLACES); i++) {
      visitHome(wiring.root(joined[i]), processor);
      visitProxies(joined[i], processor);
    }
    int[] rooted = wiring.rootedAt(chare);
    for (int i = 0; i < Math.min(rooted.length, MOST_PLACES); i++) {
      visitProxies(rooted[i], processor);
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
