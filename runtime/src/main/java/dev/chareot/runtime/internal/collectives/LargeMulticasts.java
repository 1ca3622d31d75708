package dev.chareot.runtime.internal.collectives;

import static java.util.Objects.requireNonNull;

import dev.chareot.runtime.internal.location.Call;
import dev.chareot.runtime.internal.location.Directory;
import dev.chareot.runtime.internal.messaging.Envelope;
import dev.chareot.runtime.internal.messaging.Invocation;
import dev.chareot.runtime.internal.messaging.Payload;
import dev.chareot.runtime.internal.messaging.Target;
import dev.chareot.runtime.internal.naming.Address;
import dev.chareot.runtime.internal.naming.ChareCollection;
import dev.chareot.runtime.internal.naming.Members;
import dev.chareot.runtime.internal.worker.Worker;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Sends a large multicast or broadcast once to each JVM.
 *
 * <p>The usual way makes a copy for each worker of another JVM, and another for each chare that has
 * moved between JVMs. Here the sender first asks the chares' homes where they are, which costs a
 * round trip, and one worker of each JVM then hands its one copy to the others.
 */
final class LargeMulticasts {
  private static final long MIN_BYTES = 1 << 18;

  private final Worker worker;
  private final Map<Long, Pending> pending = new HashMap<>();
  private long tickets;

  /** The receivers that are expected on one worker. */
  private record Receivers(int worker, Members members, int incarnation) {}

  /** A message that waits for the homes' answers. */
  private record Pending(Invocation invocation, Call.Origin origin, List<Located> answers) {}

  LargeMulticasts(Worker worker) {
    this.worker = worker;
  }

  boolean suits(Invocation invocation) {
    return invocation.bytes() >= MIN_BYTES && worker.run().roster().jvms() > 1;
  }

  void multicast(Members members, Invocation invocation) {
    long ticket = open(invocation, Call.Origin.MULTICAST);
    Members.@Nullable Builder[] byHome = Multicasts.byWorker(members, Address::homeWorker);
    for (int home = 0; home < byHome.length; home++) {
      Members.Builder asked =
          byHome[home] == null ? new Members.Builder(members.collection()) : byHome[home];
      worker.send(home, new Locate(worker.id(), ticket, members.collection(), asked.build()));
    }
  }

  void broadcast(ChareCollection collection, Invocation invocation) {
    long ticket = open(invocation, Call.Origin.BROADCAST);
    worker.sendToAll(new Locate(worker.id(), ticket, collection, null));
  }

  private long open(Invocation invocation, Call.Origin origin) {
    invocation.enterShared(worker.backlog());
    pending.put(tickets, new Pending(invocation, origin, new ArrayList<>()));
    return tickets++;
  }

  private void collect(Located answer) {
    Pending message = requireNonNull(pending.get(answer.ticket()));
    message.answers().add(answer);
    if (message.answers().size() < worker.run().workers()) {
      return;
    }
    pending.remove(answer.ticket());
    Map<Integer, List<Receivers>> byJvm = new TreeMap<>();
    for (Located each : message.answers()) {
      for (Receivers receivers : each.receivers()) {
        int jvm = worker.run().roster().jvmOf(receivers.worker());
        byJvm.computeIfAbsent(jvm, first -> new ArrayList<>()).add(receivers);
      }
    }
    Invocation invocation = message.invocation();
    for (List<Receivers> inJvm : byJvm.values()) {
      invocation.enterShared(worker.backlog());
      worker.send(
          inJvm.get(0).worker(), new Relay(invocation, message.origin(), worker.id(), inJvm));
    }
    invocation.leaveShared(worker.backlog());
  }

  /**
   * Asks a home where some of its chares are.
   *
   * @param members null for all that it has of the collection
   */
  private record Locate(
      int sender, long ticket, ChareCollection collection, @Nullable Members members)
      implements Envelope {
    @Override
    public void openAt(Worker home) {
      Directory directory = home.router().directory(collection);
      if (members != null) {
        answer(home, members, Target.ANY_INCARNATION);
      } else if (!directory.deferUntilFounded(this)) {
        answer(home, directory.homeMembers(), home.population().latestIncarnation());
      }
    }

    private void answer(Worker home, Members wanted, int incarnation) {
      Members.@Nullable Builder[] found = Multicasts.byWorker(wanted, home.router()::likelyWorker);
      List<Receivers> receivers = new ArrayList<>();
      for (int worker = 0; worker < found.length; worker++) {
        if (found[worker] != null) {
          receivers.add(new Receivers(worker, found[worker].build(), incarnation));
        }
      }
      home.send(sender, new Located(ticket, receivers));
    }
  }

  private record Located(long ticket, List<Receivers> receivers) implements Envelope {
    @Override
    public void openAt(Worker sender) {
      sender.multicasts().large().collect(this);
    }
  }

  /** Brings the message to one JVM. */
  private record Relay(Invocation multicast, Call.Origin origin, int sender, List<Receivers> inJvm)
      implements Payload {
    @Override
    public void openAt(Worker first) {
      for (Receivers each : inJvm) {
        multicast.enterShared(first.backlog());
        first.send(
            each.worker(),
            new FanOut(each.members(), multicast, origin, each.incarnation(), sender));
      }
      multicast.leaveShared(first.backlog());
    }
  }
}
