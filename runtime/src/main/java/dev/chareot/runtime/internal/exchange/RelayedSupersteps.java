package dev.chareot.runtime.internal.exchange;

import dev.chareot.runtime.internal.model.Roster;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Supersteps over a run's workers. Tallies go along the spanning tree. Parcels are relayed as in
 * Bruck's all-to-all: each stage takes one base-4 digit off the distance that a parcel has left,
 * counted round the ring of JVMs. A stage's frames are sent even if they are empty, so every JVM
 * knows when it has all, and nobody has to detect the end.
 */
final class RelayedSupersteps implements Supersteps {
  private static final int RADIX = 4;
  private static final int UP = 0;
  private static final int DOWN = 1;

  private final int self;
  private final int jvms;
  private final int parent;
  private final int[] children;
  private final FrameBuffer buffer;
  private final FrameSender sender;
  private final Executor relaying;
  private final Executor computing;
  private int step;

  @FunctionalInterface
  interface FrameSender {
    void send(int jvm, long slot, Object body);
  }

  /**
   * Creates one JVM's side.
   *
   * @param relaying runs on the worker that owns the buffer and the sender
   * @param computing completes the futures
   */
  RelayedSupersteps(
      Roster roster,
      int self,
      FrameBuffer buffer,
      FrameSender sender,
      Executor relaying,
      Executor computing) {
    this.self = self;
    this.jvms = roster.jvms();
    this.parent = roster.parentOfJvm()[self];
    this.children =
        IntStream.range(0, jvms).filter(jvm -> roster.parentOfJvm()[jvm] == self).toArray();
    this.buffer = buffer;
    this.sender = sender;
    this.relaying = relaying;
    this.computing = computing;
  }

  @Override
  public int self() {
    return self;
  }

  @Override
  public int jvms() {
    return jvms;
  }

  @Override
  public CompletableFuture<List<Parcel>> exchange(Outgoing outgoing) {
    List<Parcel> parcels = outgoing.parcelsFrom(self);
    return superstep(done -> relay(parcels, 1, done));
  }

  @Override
  public CompletableFuture<Tally> combine(Tally own) {
    return superstep(done -> passUp(own, partial -> passDown(partial, done)));
  }

  @Override
  public CompletableFuture<Tally> combineAtLeader(Tally own) {
    return superstep(done -> passUp(own, done));
  }

  private <T> CompletableFuture<T> superstep(Consumer<Consumer<T>> start) {
    CompletableFuture<T> result = new CompletableFuture<>();
    relaying.execute(
        () -> {
          step++;
          start.accept(value -> computing.execute(() -> result.complete(value)));
        });
    return result;
  }

  private void relay(List<Parcel> parcels, int stride, Consumer<List<Parcel>> done) {
    if (stride >= jvms) {
      parcels.sort(Comparator.comparingInt(Parcel::sender));
      done.accept(parcels);
      return;
    }
    int partners = Math.min(RADIX - 1, (jvms - 1) / stride);
    List<Words> frames = Stream.generate(Words::new).limit(partners).toList();
    List<Parcel> held = new ArrayList<>();
    for (Parcel parcel : parcels) {
      int digit = Math.floorMod(parcel.receiver() - self, jvms) / stride % RADIX;
      if (digit == 0) {
        held.add(parcel);
      } else {
        parcel.packInto(frames.get(digit - 1));
      }
    }
    parcels.clear();
    for (int digit = 1; digit <= partners; digit++) {
      sender.send((self + digit * stride) % jvms, slot(stride), frames.get(digit - 1).toArray());
    }
    buffer.await(
        slot(stride),
        partners,
        arrived -> {
          arrived.forEach(frame -> Parcel.unpack((long[]) frame, held));
          relay(held, stride * RADIX, done);
        });
  }

  private void passUp(Tally own, Consumer<Tally> then) {
    buffer.await(
        slot(UP),
        children.length,
        below -> {
          below.forEach(tally -> own.add((Tally) tally));
          if (self != LEADER) {
            sender.send(parent, slot(UP), own);
          }
          then.accept(own);
        });
  }

  private void passDown(Tally partial, Consumer<Tally> done) {
    buffer.await(
        slot(DOWN),
        self == LEADER ? 0 : 1,
        above -> {
          Tally whole = self == LEADER ? partial : (Tally) above.iterator().next();
          for (int child : children) {
            sender.send(child, slot(DOWN), whole);
          }
          done.accept(whole);
        });
  }

  private long slot(int stage) {
    return Words.pair(step, stage);
  }
}
