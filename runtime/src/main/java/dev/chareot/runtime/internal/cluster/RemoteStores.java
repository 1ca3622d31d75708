package dev.chareot.runtime.internal.cluster;

import dev.chareot.runtime.RunFailedException;
import dev.chareot.runtime.internal.network.Peer;
import dev.chareot.runtime.internal.storage.ShardHolders;
import dev.chareot.runtime.internal.storage.ShardStore;
import dev.chareot.runtime.internal.storage.StoreRequest;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.Predicate;

/** Asks the followers' stores, between attempts. One thread at a time asks. */
final class RemoteStores {
  private static final long POLL_MILLIS = 100;

  private final BiConsumer<Peer, ControlMessage> sender;
  private final Predicate<Peer> isMember;
  private final Runnable check;
  private final BlockingQueue<Arrival> arrivals = new LinkedBlockingQueue<>();
  private int lastId;

  private record Arrival(Peer from, ControlMessage.StoreAnswer answer) {}

  /**
   * Creates the leader's end.
   *
   * @param check throws if a wait should end
   */
  RemoteStores(BiConsumer<Peer, ControlMessage> sender, Predicate<Peer> isMember, Runnable check) {
    this.sender = sender;
    this.isMember = isMember;
    this.check = check;
  }

  /** Takes an answer, on a network thread. */
  void receive(Peer from, ControlMessage.StoreAnswer answer) {
    arrivals.add(new Arrival(from, answer));
  }

  /** The stores of some JVMs, of which the first is this one. */
  ShardHolders of(List<Peer> jvms, ShardStore own) {
    return new ShardHolders() {
      @Override
      public <T> Map<Integer, T> ask(Map<Integer, ? extends StoreRequest<T>> requests) {
        lastId++;
        Map<Peer, Integer> due = new HashMap<>();
        requests.forEach(
            (jvm, request) -> {
              if (jvm > 0) {
                due.put(jvms.get(jvm), jvm);
                sender.accept(jvms.get(jvm), new ControlMessage.StoreCall(lastId, request));
              }
            });
        Map<Integer, T> answers = new TreeMap<>();
        StoreRequest<T> forLeader = requests.get(0);
        if (forLeader != null) {
          answers.put(0, forLeader.answerAt(own));
        }
        collect(due, answers);
        return answers;
      }
    };
  }

  @SuppressWarnings("unchecked") // The answers with a call's id are answers to that call.
  private <T> void collect(Map<Peer, Integer> due, Map<Integer, T> answers) {
    try {
      while (!due.isEmpty()) {
        Arrival next = arrivals.poll(POLL_MILLIS, TimeUnit.MILLISECONDS);
        if (next == null) {
          check.run();
          due.keySet().removeIf(isMember.negate());
        } else if (next.answer().id() == lastId && due.containsKey(next.from())) {
          answers.put(due.remove(next.from()), (T) next.answer().answer());
        }
      }
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw new RunFailedException("the run was interrupted", null);
    }
  }
}
