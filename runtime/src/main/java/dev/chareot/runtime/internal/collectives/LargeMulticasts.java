package dev.chareot.runtime.internal.collectives;

import static java.util.Objects.requireNonNull;

import dev.chareot.runtime.internal.invocation.Invocation;
import dev.chareot.runtime.internal.location.Router;
import dev.chareot.runtime.internal.model.ChareAddress;
import dev.chareot.runtime.internal.model.MemberList;
import dev.chareot.runtime.internal.model.MessageBacklog;
import dev.chareot.runtime.internal.model.Roster;
import dev.chareot.runtime.internal.transport.Envelope;
import dev.chareot.runtime.internal.transport.Sender;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Sends a large multicast once to each JVM.
 *
 * <p>The usual way makes a copy for each worker of another JVM, and another for each chare that has
 * moved between JVMs. Here the sender first asks the chares' homes where they are, which costs a
 * round trip, and one worker of each JVM then hands its one copy to the others.
 */
final class LargeMulticasts {
  private static final long MIN_BYTES = 1 << 18;

  private final Sender sender;

  private final Router router;
  private final MessageBacklog.Account backlog;
  private final MemberSplitter splitter;
  private final Map<Long, Pending> pending = new HashMap<>();
  private long nextRequestId;

  /** A message that waits for the homes' answers. */
  private record Pending(Roster roster, Invocation invocation, int homes, List<Located> answers) {}

  private interface Message extends Envelope<Multicasts> {
    @Override
    default Class<Multicasts> protocol() {
      return Multicasts.class;
    }
  }

  /** Asks a home where some of its chares are. */
  private record Locate(int from, long requestId, MemberList members) implements Message {
    @Override
    public void openAt(Multicasts home) {
      home.large().locate(this);
    }
  }

  private record Located(long requestId, List<MemberSplitter.Part> receivers) implements Message {
    @Override
    public void openAt(Multicasts sender) {
      sender.large().collect(this);
    }
  }

  /** Carries the message to one worker of a JVM, which passes it on to the others. */
  private record Relay(Invocation invocation, int from, List<MemberSplitter.Part> inJvm)
      implements Message, MulticastPayload {
    @Override
    public void openAt(Multicasts first) {
      first.large().relay(this);
    }
  }

  LargeMulticasts(
      Sender sender, Router router, MessageBacklog.Account backlog, MemberSplitter splitter) {
    this.splitter = splitter;
    this.sender = sender;

    this.router = router;
    this.backlog = backlog;
  }

  static boolean suits(MemberList members, Invocation invocation) {
    return invocation.bytes() >= MIN_BYTES
        && members.size() > 0
        && members.collection().roster().jvms() > 1;
  }

  void multicast(MemberList members, Invocation invocation) {
    List<MemberSplitter.Part> byHome = splitter.split(members, ChareAddress::homeWorker);
    long requestId = nextRequestId++;
    invocation.enterShared(backlog);
    pending.put(
        requestId,
        new Pending(members.collection().roster(), invocation, byHome.size(), new ArrayList<>()));
    byHome.forEach(
        home -> sender.send(home.worker(), new Locate(sender.self(), requestId, home.members())));
  }

  private void locate(Locate request) {
    sender.send(
        request.from(),
        new Located(request.requestId(), splitter.split(request.members(), router::likelyWorker)));
  }

  private void collect(Located answer) {
    Pending message = requireNonNull(pending.get(answer.requestId()));
    message.answers().add(answer);
    if (message.answers().size() < message.homes()) {
      return;
    }
    pending.remove(answer.requestId());
    Map<Integer, List<MemberSplitter.Part>> byJvm = new TreeMap<>();
    for (Located each : message.answers()) {
      for (MemberSplitter.Part receivers : each.receivers()) {
        int jvm = message.roster().jvmOf(receivers.worker());
        byJvm.computeIfAbsent(jvm, first -> new ArrayList<>()).add(receivers);
      }
    }
    Invocation invocation = message.invocation();
    for (List<MemberSplitter.Part> inJvm : byJvm.values()) {
      invocation.enterShared(backlog);
      sender.send(inJvm.get(0).worker(), new Relay(invocation, sender.self(), inJvm));
    }
    invocation.leaveShared(backlog);
  }

  private void relay(Relay relay) {
    Invocation multicast = relay.invocation();
    for (MemberSplitter.Part each : relay.inJvm()) {
      multicast.enterShared(backlog);
      sender.send(each.worker(), new MulticastFanOut(each.members(), multicast, relay.from()));
    }
    multicast.leaveShared(backlog);
  }
}
