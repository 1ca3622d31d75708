package dev.chareot.runtime.internal.collectives;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.chareot.runtime.internal.invocation.ProxyTarget;
import dev.chareot.runtime.internal.location.CallMessage;
import dev.chareot.runtime.internal.location.Router;
import dev.chareot.runtime.internal.model.ChareCollection;
import dev.chareot.runtime.internal.model.MessageBacklog;
import dev.chareot.runtime.internal.scheduling.Resident;
import dev.chareot.runtime.internal.scheduling.TaskQueue;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Gives one collection's broadcasts, in the order of their numbers, to its chares on one worker.
 *
 * <p>A chare that moves must get each exactly once, though its old and its new worker have come to
 * different numbers. The old one has seen to all up to some number, which travels with the chare.
 * If the new one is behind that, it leaves the chare out until it has caught up. If it is ahead, it
 * says how far, and the old one sends the broadcasts in between after the chare. So a broadcast is
 * kept only while a move is unanswered.
 */
final class BroadcastSeries {
  private static final long UNANSWERED = Long.MAX_VALUE;

  private final ChareCollection collection;
  private final Router router;
  private final TaskQueue queue;
  private final MessageBacklog.Account backlog;
  private final Map<Long, Broadcasts.Numbered> early = new HashMap<>();

  /** The chares here that have had later broadcasts than this worker, and the last of those. */
  private final IdentityHashMap<Resident, Long> ahead = new IdentityHashMap<>();

  private final Map<Long, Departure> departures = new LinkedHashMap<>();
  private boolean started;
  private long latest;
  private long nextDepartureId;

  /** A chare that has left, and is still owed the broadcasts after one number and up to another. */
  private static final class Departure {
    final ProxyTarget.One chare;
    final long covered;
    final List<Broadcasts.Numbered> kept = new ArrayList<>(0);
    long owedThrough = UNANSWERED;

    Departure(Resident left, long covered) {
      this.chare = new ProxyTarget.One(left.address(), left.incarnation());
      this.covered = covered;
    }
  }

  BroadcastSeries(
      ChareCollection collection, Router router, TaskQueue queue, MessageBacklog.Account backlog) {
    this.collection = collection;
    this.router = router;
    this.queue = queue;
    this.backlog = backlog;
  }

  /** Notes that the first chares are here. Broadcasts that overtook them have waited. */
  void start() {
    started = true;
    deliverInOrder();
  }

  void receive(Broadcasts.Numbered broadcast) {
    early.put(broadcast.number(), broadcast);
    deliverInOrder();
  }

  private void deliverInOrder() {
    while (started && early.containsKey(latest + 1)) {
      Broadcasts.Numbered broadcast = requireNonNull(early.remove(++latest));
      departures.values().removeIf(departure -> follow(departure, broadcast));
      new BroadcastFanOut(receivers(), broadcast, router, queue, backlog).start();
    }
  }

  private List<Resident> receivers() {
    List<Resident> here = router.directory(collection).residents();
    ahead.values().removeIf(covered -> covered < latest);
    return ahead.isEmpty()
        ? here
        : here.stream().filter(chare -> !ahead.containsKey(chare)).toList();
  }

  /** Sends a broadcast after a chare, or keeps it for one. Returns whether no more are owed. */
  private boolean follow(Departure departure, Broadcasts.Numbered broadcast) {
    if (broadcast.number() <= departure.covered) {
      return false;
    }
    if (departure.owedThrough == UNANSWERED) {
      broadcast.invocation().enterShared(backlog);
      departure.kept.add(broadcast);
    } else if (broadcast.number() <= departure.owedThrough) {
      router.forward(
          departure.chare,
          broadcast.invocation(),
          CallMessage.Origin.BROADCAST,
          broadcast.origin());
    }
    return broadcast.number() >= departure.owedThrough;
  }

  Broadcasts.Handover departed(int self, Resident chare) {
    long covered = Math.max(latest, requireNonNullElse(ahead.remove(chare), 0L));
    departures.put(nextDepartureId, new Departure(chare, covered));
    return new Broadcasts.Handover(self, nextDepartureId++, covered);
  }

  /** Returns the number after which this worker gives the chare its broadcasts. */
  long arrived(Resident chare, long covered) {
    if (covered > latest) {
      ahead.put(chare, covered);
    }
    return latest;
  }

  void handedOver(long id, long after) {
    Departure departure = requireNonNull(departures.get(id));
    departure.owedThrough = after;
    for (Broadcasts.Numbered broadcast : departure.kept) {
      follow(departure, broadcast);
      broadcast.invocation().leaveShared(backlog);
    }
    departure.kept.clear();
    if (after <= Math.max(latest, departure.covered)) {
      departures.remove(id);
    }
  }
}
