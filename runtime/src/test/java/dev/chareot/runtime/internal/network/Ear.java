package dev.chareot.runtime.internal.network;

import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** A listener that keeps what a network tells it. */
final class Ear implements ClusterNetwork.Listener {
  record Heard(Peer from, byte[] message, Thread thread) {}

  final Queue<Heard> heard = new ConcurrentLinkedQueue<>();
  final Queue<String> reasons = new ConcurrentLinkedQueue<>();
  final Queue<Peer> lost = new ConcurrentLinkedQueue<>();
  final Queue<Peer> leaders = new ConcurrentLinkedQueue<>();
  final Queue<String> depositions = new ConcurrentLinkedQueue<>();

  @Override
  public void received(Peer from, byte[] message) {
    heard.add(new Heard(from, message, Thread.currentThread()));
  }

  @Override
  public void lost(Peer peer, String reason) {
    reasons.add(reason);
    lost.add(peer);
  }

  @Override
  public void leaderChanged(Peer newLeader, String reason) {
    reasons.add(reason);
    leaders.add(newLeader);
  }

  @Override
  public void deposed(String reason) {
    depositions.add(reason);
  }

  @Override
  public void ranOutOfMemory(OutOfMemoryError error) {
    throw error;
  }

  List<byte[]> from(Peer peer) {
    return heard.stream().filter(one -> one.from().equals(peer)).map(Heard::message).toList();
  }

  List<byte[]> awaitFrom(Peer peer, int count) {
    await().atMost(Duration.ofSeconds(60)).until(() -> from(peer).size() >= count);
    return from(peer);
  }
}
