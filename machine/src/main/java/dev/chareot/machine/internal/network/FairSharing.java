package dev.chareot.machine.internal.network;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;

/**
 * The exact model of contention: max-min fair sharing. A message waits out its latency, and then
 * drains at a rate that is found again whenever a flow starts or ends, by filling the tightest link
 * first.
 */
final class FairSharing implements LinkSharing {
  /** Flows that would end within this share of their size end together. */
  private static final double ROUNDING = 1e-12;

  private static final double UNSET = -1;

  private static final class Flow {
    final List<Link> path = new ArrayList<>();
    final double bytes;
    final Runnable arrival;
    double left;
    double rate;

    Flow(double bytes, Runnable arrival) {
      this.bytes = bytes;
      this.arrival = arrival;
      left = bytes;
    }
  }

  private static final class Link {
    final double bandwidth;
    final List<Flow> flows = new ArrayList<>();
    double spare;
    int unset;
    double share;

    Link(double bandwidth) {
      this.bandwidth = bandwidth;
    }
  }

  private final NetworkFabric fabric;
  private final NetworkEventQueue events;
  private final Map<Integer, Link> links = new LinkedHashMap<>();
  private final List<Flow> flows = new ArrayList<>();
  private double drainedUntil;
  private long plan;
  private boolean replanning;

  FairSharing(NetworkFabric fabric, NetworkEventQueue events) {
    this.fabric = fabric;
    this.events = events;
  }

  @Override
  public void carry(int from, int to, double bytes, double latency, Runnable arrival) {
    Flow flow = new Flow(fabric.costs().links().wireBytes(bytes), arrival);
    events.at(events.now() + latency, () -> start(flow, from, to));
  }

  private void start(Flow flow, int from, int to) {
    fabric.path(
        from,
        to,
        id -> flow.path.add(links.computeIfAbsent(id, n -> new Link(fabric.bandwidth(n)))));
    flow.path.forEach(link -> link.flows.add(flow));
    flows.add(flow);
    // One plan serves all the flows that start at this instant.
    if (!replanning) {
      replanning = true;
      events.at(events.now(), this::replan);
    }
  }

  private void replan() {
    replanning = false;
    drain();
    share();
    long current = ++plan;
    flows.stream()
        .min(Comparator.comparingDouble(flow -> flow.left / flow.rate))
        .ifPresent(
            first -> events.at(events.now() + first.left / first.rate, () -> end(first, current)));
  }

  private void end(Flow flow, long planned) {
    if (planned == plan) {
      flow.left = 0;
      replan();
    }
  }

  private void drain() {
    for (Flow flow : flows) {
      flow.left -= flow.rate * (events.now() - drainedUntil);
      flow.rate = UNSET;
      if (isOver(flow)) {
        flow.path.forEach(link -> link.flows.remove(flow));
        events.at(events.now(), flow.arrival);
      }
    }
    drainedUntil = events.now();
    flows.removeIf(FairSharing::isOver);
    links.values().removeIf(link -> link.flows.isEmpty());
  }

  private static boolean isOver(Flow flow) {
    return flow.left <= flow.bytes * ROUNDING;
  }

  /**
   * Sets the flows' rates by progressive filling. A link's share only grows as flows are fixed, so
   * a stale entry is put back in the queue when it comes up.
   */
  private void share() {
    Queue<Link> tightest = new PriorityQueue<>((a, b) -> Double.compare(a.share, b.share));
    for (Link link : links.values()) {
      link.spare = link.bandwidth;
      link.unset = link.flows.size();
      link.share = link.spare / link.unset;
      tightest.add(link);
    }
    while (!tightest.isEmpty()) {
      Link link = tightest.remove();
      if (link.unset > 0 && link.spare / link.unset > link.share) {
        link.share = link.spare / link.unset;
        tightest.add(link);
      } else if (link.unset > 0) {
        fill(link);
      }
    }
  }

  private static void fill(Link full) {
    for (Flow flow : full.flows) {
      if (flow.rate == UNSET) {
        flow.rate = full.share;
        for (Link link : flow.path) {
          link.spare -= full.share;
          link.unset--;
        }
      }
    }
  }
}
