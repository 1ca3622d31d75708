package dev.chareot.cli.internal.bench;

import akka.actor.PoisonPill;
import akka.actor.typed.ActorRef;
import akka.actor.typed.ActorSystem;
import akka.actor.typed.Behavior;
import akka.actor.typed.Props;
import akka.actor.typed.javadsl.Adapter;
import akka.actor.typed.javadsl.Behaviors;
import com.typesafe.config.ConfigFactory;
import dev.chareot.runtime.RunFailedException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** The benchmark's programs with one actor for each chare, on as many threads as Chareot has. */
final class AkkaContender implements Contender {
  private static final String CONFIGURATION =
      """
      akka.loglevel = OFF
      akka.log-dead-letters = 0
      akka.actor.default-dispatcher.fork-join-executor { parallelism-min = %1$d, parallelism-max = %1$d }
      """
          .formatted(WORKERS);

  private record Value(int round, double value) {}

  private final ActorSystem<Void> system =
      ActorSystem.create(
          Behaviors.empty(), "bench", ConfigFactory.load(ConfigFactory.parseString(CONFIGURATION)));
  private final List<CompletableFuture<? extends ActorRef<?>>> unstopped = new ArrayList<>();
  private long spawned;

  /** Akka places actors as it likes, so they are neither together nor apart. */
  @Override
  public long pingPong(boolean apart, int rounds) {
    CountDownLatch done = new CountDownLatch(1);
    List<ActorRef<Integer>> players = new ArrayList<>();
    for (int other : new int[] {1, 0}) {
      players.add(
          spawn(
              left -> {
                if (left == 0) {
                  done.countDown();
                } else {
                  players.get(other).tell(left - 1);
                }
              }));
    }
    long began = whenReady();
    players.get(0).tell(rounds);
    return finish(began, done);
  }

  @Override
  public long exchange(boolean scattered, int rounds) {
    return ring(CHARES, ChareotContender.ringOffsets(REACH), 0, rounds);
  }

  @Override
  public long taskGraph(int iterations, int rounds) {
    return ring(WORKERS, IntStream.range(1, WORKERS).toArray(), iterations, rounds);
  }

  private long ring(int size, int[] offsets, int iterations, int rounds) {
    CountDownLatch done = new CountDownLatch(size);
    List<ActorRef<Value>> ring = new ArrayList<>();
    for (int i = 0; i < size; i++) {
      int index = i;
      RoundCounter counter = new RoundCounter(offsets.length);
      ring.add(
          spawn(
              message -> {
                counter.count(message.round());
                while (counter.advance()) {
                  if (counter.round() > rounds) {
                    done.countDown();
                    return;
                  }
                  Value result =
                      new Value(counter.round(), Granularity.compute(message.value(), iterations));
                  for (int offset : offsets) {
                    ring.get(Math.floorMod(index + offset, size)).tell(result);
                  }
                }
              }));
    }
    long began = whenReady();
    // A made-up round 0 sets every actor going.
    ring.forEach(member -> Arrays.stream(offsets).forEach(offset -> member.tell(new Value(0, 0))));
    return finish(began, done);
  }

  @Override
  public long broadcastAndReduce(int rounds) {
    CountDownLatch done = new CountDownLatch(1);
    List<ActorRef<Integer>> voters = new ArrayList<>();
    RoundCounter counter = new RoundCounter(CHARES);
    ActorRef<Integer> teller =
        spawn(
            round -> {
              counter.count(round);
              if (counter.advance()) {
                if (counter.round() == rounds) {
                  done.countDown();
                } else {
                  voters.forEach(voter -> voter.tell(round + 1));
                }
              }
            });
    IntStream.range(0, CHARES).forEach(index -> voters.add(spawn(teller::tell)));
    long began = whenReady();
    voters.forEach(voter -> voter.tell(0));
    return finish(began, done);
  }

  @Override
  public long createTree(int rounds) {
    CountDownLatch done = new CountDownLatch(1);
    long began = whenReady();
    start(branch(rounds, nodes -> done.countDown()));
    return finish(began, done);
  }

  private static Behavior<Long> branch(int size, Consumer<Long> parent) {
    return Behaviors.setup(
        context -> {
          if (size == 1) {
            parent.accept(1L);
            return Behaviors.stopped();
          }
          context.spawnAnonymous(branch(size / 2, context.getSelf()::tell));
          if (size > 2) {
            context.spawnAnonymous(branch((size - 1) / 2, context.getSelf()::tell));
          }
          long[] counted = {1};
          return Behaviors.receiveMessage(
              nodes -> {
                counted[0] += nodes;
                if (counted[0] < size) {
                  return Behaviors.same();
                }
                parent.accept(counted[0]);
                return Behaviors.stopped();
              });
        });
  }

  private <T> ActorRef<T> spawn(Consumer<T> handler) {
    CompletableFuture<ActorRef<T>> ready = new CompletableFuture<>();
    unstopped.add(ready);
    return start(
        Behaviors.setup(
            context -> {
              ready.complete(context.getSelf());
              return Behaviors.receiveMessage(
                  message -> {
                    handler.accept(message);
                    return Behaviors.same();
                  });
            }));
  }

  /** Actors start in the background, and that is not what is being timed. */
  private long whenReady() {
    unstopped.forEach(CompletableFuture::join);
    return System.nanoTime();
  }

  private <T> ActorRef<T> start(Behavior<T> behavior) {
    Props ordinary = Props.empty().withDispatcherFromConfig("akka.actor.default-dispatcher");
    return system.systemActorOf(behavior, "actor-" + spawned++, ordinary);
  }

  private long finish(long began, CountDownLatch done) {
    try {
      done.await();
    } catch (InterruptedException interrupted) {
      throw new RunFailedException("the benchmark was interrupted", interrupted);
    }
    long nanos = System.nanoTime() - began;
    for (CompletableFuture<? extends ActorRef<?>> actor : unstopped) {
      Adapter.toClassic(actor.join())
          .tell(PoisonPill.getInstance(), akka.actor.ActorRef.noSender());
    }
    unstopped.clear();
    return nanos;
  }

  @Override
  public void close() {
    system.terminate();
    system.getWhenTerminated().toCompletableFuture().join();
  }
}
