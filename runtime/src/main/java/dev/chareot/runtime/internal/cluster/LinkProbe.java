package dev.chareot.runtime.internal.cluster;

import dev.chareot.runtime.RunFailedException;
import dev.chareot.runtime.internal.network.ClusterNetwork;
import dev.chareot.runtime.internal.network.Peer;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;

/**
 * Times this JVM's connection to another, and answers the probes of others. One thread at a time
 * measures, between attempts. Every wait has a deadline, so a peer that is lost or stopped only
 * leaves its link without figures.
 */
final class LinkProbe {
  /** The most that one link is given. */
  static final Duration TIME_LIMIT = Duration.ofSeconds(2);

  private final BiConsumer<Peer, ControlMessage> sender;
  private final BlockingQueue<Arrival> arrivals = new LinkedBlockingQueue<>();
  private int lastId;

  private record Arrival(Peer from, ControlMessage.ProbeAnswer answer, long nanos) {}

  /** Probes go the way of the workers' batches, and so open a connection that those will use. */
  LinkProbe(CompletableFuture<ClusterNetwork> network, FrameCodec frames) {
    this((to, message) -> network.join().sendData(to, 0, frames.of(0, message)));
  }

  LinkProbe(BiConsumer<Peer, ControlMessage> sender) {
    this.sender = sender;
  }

  /** Takes a message on a network thread, and returns false if it is not about probing. */
  boolean receive(Peer from, ControlMessage message) {
    if (message instanceof ControlMessage.Probe probe) {
      sender.accept(from, new ControlMessage.ProbeAnswer(probe.id(), null));
    } else if (message instanceof ControlMessage.ProbeAnswer answer) {
      arrivals.add(new Arrival(from, answer, System.nanoTime()));
    } else {
      return false;
    }
    return true;
  }

  /** Measures the connection from this JVM to another. */
  Optional<LinkEstimator.Figures> measure(Peer to, boolean withinHost) {
    long deadline = System.nanoTime() + TIME_LIMIT.toNanos();
    return LinkEstimator.estimate(
        bytes -> roundTrip(to, bytes, deadline),
        withinHost ? LinkEstimator.LONG_TRIP_WITHIN_HOST : LinkEstimator.LONG_TRIP_BETWEEN_HOSTS);
  }

  /** Has one JVM measure its connection to another on its host. */
  Optional<LinkEstimator.Figures> measureFrom(Peer from, Peer to) {
    sender.accept(from, new ControlMessage.MeasureLink(++lastId, to));
    return awaitAnswer(from, System.nanoTime() + TIME_LIMIT.toNanos())
        .map(arrival -> arrival.answer().figures());
  }

  /** Does what {@link #measureFrom} has asked of this JVM. */
  void serve(Peer asker, ControlMessage.MeasureLink request) {
    LinkEstimator.Figures figures = measure(request.to(), true).orElse(null);
    sender.accept(asker, new ControlMessage.ProbeAnswer(request.id(), figures));
  }

  private OptionalLong roundTrip(Peer to, int bytes, long deadline) {
    ControlMessage probe = new ControlMessage.Probe(++lastId, new byte[bytes]);
    long began = System.nanoTime();
    sender.accept(to, probe);
    return awaitAnswer(to, deadline).stream().mapToLong(answer -> answer.nanos() - began).findAny();
  }

  /** Waits for the answer to the latest request. Answers that came too late are dropped. */
  private Optional<Arrival> awaitAnswer(Peer from, long deadline) {
    try {
      while (true) {
        Arrival next = arrivals.poll(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
        if (next == null || (next.from().equals(from) && next.answer().id() == lastId)) {
          return Optional.ofNullable(next);
        }
      }
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw new RunFailedException("the run was interrupted", null);
    }
  }
}
