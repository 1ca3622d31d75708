package dev.chareot.machine.internal.topology;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/**
 * A folded Clos network, or fat tree, with as few levels of switches as hold its nodes.
 *
 * <p>The top switches turn all their ports down. A message climbs until it is above its
 * destination, whose number chooses among the ways up (D-mod-k), and then has one way down.
 */
public final class TreeRoutes implements NodeRoutes {
  private static final int DIRECTIONS = 2;

  /** The links above subtrees of {@code span} nodes, of which each has {@code width}. */
  private record Tier(int span, int width, int firstLink) {
    int upLink(int node, int destination) {
      return firstLink + (node / span * width + destination % width) * DIRECTIONS;
    }
  }

  private final int nodes;
  private final Tier[] tiers;
  private final int links;

  /** Switches have {@code radix} ports, of which {@code up}, at most half, lead upwards. */
  public TreeRoutes(int nodes, int radix, int up) {
    this.nodes = nodes;
    List<Tier> found = new ArrayList<>();
    int linksSoFar = 0;
    int width = 1;
    for (int span = 1; ; span *= radix - up) {
      found.add(new Tier(span, width, linksSoFar));
      linksSoFar += ((nodes - 1) / span + 1) * width * DIRECTIONS;
      if ((long) span * radix >= nodes) {
        break;
      }
      width *= up;
    }
    tiers = found.toArray(Tier[]::new);
    links = linksSoFar;
  }

  /** Every node on one switch. */
  public static TreeRoutes oneSwitch(int nodes) {
    return new TreeRoutes(nodes, nodes, 0);
  }

  @Override
  public int nodes() {
    return nodes;
  }

  @Override
  public int links() {
    return links;
  }

  @Override
  public int hops(int fromNode, int toNode) {
    return DIRECTIONS * climb(fromNode, toNode);
  }

  @Override
  public void route(int fromNode, int toNode, IntConsumer link) {
    int climb = climb(fromNode, toNode);
    for (int tier = 0; tier < climb; tier++) {
      link.accept(tiers[tier].upLink(fromNode, toNode));
    }
    for (int tier = climb - 1; tier >= 0; tier--) {
      link.accept(tiers[tier].upLink(toNode, toNode) + 1);
    }
  }

  @Override
  public TopologyMetrics metrics() {
    double hops = 0;
    long bisection = nodes / 2;
    for (Tier tier : tiers) {
      double rest = nodes % tier.span();
      double pairsWithin = (nodes - rest) * tier.span() + rest * rest;
      hops += DIRECTIONS * ((double) nodes * nodes - pairsWithin);
      long subtreesInAHalf = (nodes / 2 - 1L) / tier.span() + 1;
      bisection = Math.min(bisection, subtreesInAHalf * tier.width());
    }
    return TopologyMetrics.of(nodes, DIRECTIONS * tiers.length, hops, bisection);
  }

  /** Switches are filled in the order of the nodes, so none has more near it than node 0. */
  @Override
  public int[] mostNodesWithin() {
    return NeighbourhoodSizes.around(IntStream.of(0), this);
  }

  @Override
  public String describe(int link) {
    int level = tiers.length - 1;
    while (link < tiers[level].firstLink()) {
      level--;
    }
    Tier tier = tiers[level];
    int pair = (link - tier.firstLink()) / DIRECTIONS;
    int first = pair / tier.width() * tier.span();
    String way = link % DIRECTIONS == 0 ? "up from" : "down to";
    return level == 0
        ? way + " node " + first
        : "%s nodes %d-%d, link %d"
            .formatted(way, first, Math.min(nodes, first + tier.span()) - 1, pair % tier.width());
  }

  private int climb(int fromNode, int toNode) {
    int tier = 0;
    while (tier < tiers.length && fromNode / tiers[tier].span() != toNode / tiers[tier].span()) {
      tier++;
    }
    return tier;
  }
}
