package dev.chareot.runtime.internal.collectives;

import dev.chareot.runtime.internal.invocation.Invocation;
import dev.chareot.runtime.internal.location.ResidentListener;
import dev.chareot.runtime.internal.location.Router;
import dev.chareot.runtime.internal.model.ChareCollection;
import dev.chareot.runtime.internal.model.MessageBacklog;
import dev.chareot.runtime.internal.model.Roster;
import dev.chareot.runtime.internal.scheduling.Resident;
import dev.chareot.runtime.internal.scheduling.TaskQueue;
import dev.chareot.runtime.internal.transport.Envelope;
import dev.chareot.runtime.internal.transport.Sender;
import dev.chareot.runtime.internal.transport.Tree;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Sends a message to all the chares of a collection. It is numbered in the root's JVM and goes down
 * the tree, so it crosses to each JVM once, wherever the chares have moved. Each worker's {@link
 * BroadcastSeries} then gives it to the chares that are there.
 */
public final class Broadcasts implements ResidentListener {
  private final Sender sender;
  private final Router router;
  private final TaskQueue queue;
  private final MessageBacklog.Account backlog;
  private final BroadcastNumbers numbers;
  private final boolean inRootsJvm;

  /** Whom this worker tells. In the root's JVM any worker may stand in for the root. */
  private final int[] next;

  private final Map<ChareCollection, BroadcastSeries> series = new HashMap<>();

  private interface Message extends Envelope<Broadcasts> {
    @Override
    default Class<Broadcasts> protocol() {
      return Broadcasts.class;
    }
  }

  /** Takes a broadcast from another JVM to the root, for its number. */
  private record Unnumbered(ChareCollection collection, Invocation invocation, int origin)
      implements Message, MulticastPayload {
    @Override
    public void openAt(Broadcasts root) {
      root.number(collection, invocation, origin);
      invocation.leaveShared(root.backlog);
    }
  }

  /** A broadcast, and the worker that sent it. */
  record Numbered(ChareCollection collection, long number, Invocation invocation, int origin)
      implements Message, MulticastPayload {
    @Override
    public void openAt(Broadcasts here) {
      if (!here.inRootsJvm) {
        here.passOn(this);
      }
      here.seriesOf(collection).receive(this);
    }
  }

  /** Travels with a chare, and tells its new worker the last broadcast that others see to. */
  public record Handover(int from, long id, long covered) {}

  /** The new worker's answer: it gives the chare every broadcast after this one. */
  private record TakenOver(ChareCollection collection, long id, long after) implements Message {
    @Override
    public void openAt(Broadcasts old) {
      old.seriesOf(collection).handedOver(id, after);
    }
  }

  public Broadcasts(
      Sender sender,
      Roster roster,
      Router router,
      TaskQueue queue,
      MessageBacklog.Account backlog,
      BroadcastNumbers numbers) {
    this.sender = sender;
    this.router = router;
    this.queue = queue;
    this.backlog = backlog;
    this.numbers = numbers;
    this.inRootsJvm = roster.together(sender.self(), Tree.ROOT);
    this.next =
        inRootsJvm
            ? IntStream.concat(IntStream.of(roster.childrenOf(Tree.ROOT)), IntStream.of(Tree.ROOT))
                .toArray()
            : roster.childrenOf(sender.self());
  }

  public void broadcast(ChareCollection collection, Invocation invocation) {
    invocation.enterShared(backlog);
    if (inRootsJvm) {
      number(collection, invocation, sender.self());
      invocation.leaveShared(backlog);
    } else {
      sender.send(Tree.ROOT, new Unnumbered(collection, invocation, sender.self()));
    }
  }

  private void number(ChareCollection collection, Invocation invocation, int origin) {
    passOn(new Numbered(collection, numbers.next(collection), invocation, origin));
  }

  private void passOn(Numbered broadcast) {
    for (int worker : next) {
      broadcast.invocation().enterShared(backlog);
      sender.sendAtOnce(worker, broadcast);
    }
  }

  /** Notes that a chare has left for another worker, which must be given the result. */
  public Handover departed(Resident chare) {
    return seriesOf(chare.collection()).departed(sender.self(), chare);
  }

  /** Has a worker take charge of the broadcasts to a chare that has just come to it. */
  public record Arrived(Resident chare, Handover handover) implements Message {
    @Override
    public void openAt(Broadcasts here) {
      long after = here.seriesOf(chare.collection()).arrived(chare, handover.covered());
      here.sender.send(handover.from(), new TakenOver(chare.collection(), handover.id(), after));
    }
  }

  @Override
  public void collectionCreated(ChareCollection collection) {
    seriesOf(collection).start();
  }

  private BroadcastSeries seriesOf(ChareCollection collection) {
    return series.computeIfAbsent(
        collection, first -> new BroadcastSeries(first, router, queue, backlog));
  }
}
