package dev.chareot.benchmarks.internal.messaging;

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

/**
 * The messaging programs on plain Akka, with one actor for each chare and as many threads as
 * Chareot has.
 */
final class AkkaWorkloads implements MessagingWorkloads {
  private static final String CONFIGURATION =
      """
      akka.loglevel = OFF
      akka.log-dead-letters = 0
      akka.use-slf4j = off
      akka.actor.default-dispatcher.fork-join-executor { parallelism-min = %1$d, parallelism-max = %1$d }
      """
          .formatted(WORKERS);

  private record Value(int round, double value) {}

  private final ActorSystem<Void> system =
      ActorSystem.create(
          Behaviors.empty(), "bench", ConfigFactory.load(ConfigFactory.parseString(CONFIGURATION)));
  private final List<CompletableFuture<? extends ActorRef<?>>> unstopped = new ArrayList<>();
  private long spawned;

  /** Ignores {@code apart}, because Akka decides which thread runs an actor. */
  @Override
  public long pingPong(boolean apart, int rounds) {
    CountDownLatch done = new CountDownLatch(1);
    List<ActorRef<Integer>> pair = new ArrayList<>();
    for (int other : new int[] {1, 0}) {
      pair.add(
          spawn(
              left -> {
                if (left == 0) {
                  done.countDown();
                } else {
                  pair.get(other).tell(left - 1);
                }
              }));
    }
    long began = whenReady();
    pair.get(0).tell(rounds);
    return finish(began, done);
  }

  @Override
  public long exchange(boolean scattered, int rounds) {
    return ring(CHARES, ChareotWorkloads.ringOffsets(REACH), 0, rounds);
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
                      new Value(
                          counter.round(), TaskGranularity.compute(message.value(), iterations));
                  for (int offset : offsets) {
                    ring.get(Math.floorMod(index + offset, size)).tell(result);
                  }
                }
              }));
    }
    long began = whenReady();
    // Fake messages for round 0 start every actor.
    ring.forEach(member -> Arrays.stream(offsets).forEach(offset -> member.tell(new Value(0, 0))));
    return finish(began, done);
  }

  @Override
  public long broadcastAndReduce(int rounds) {
    CountDownLatch done = new CountDownLatch(1);
    List<ActorRef<Integer>> members = new ArrayList<>();
    RoundCounter counter = new RoundCounter(CHARES);
    ActorRef<Integer> collector =
        spawn(
            round -> {
              counter.count(round);
              if (counter.advance()) {
                if (counter.round() == rounds) {
                  done.countDown();
                } else {
                  members.forEach(member -> member.tell(round + 1));
                }
              }
            });
    IntStream.range(0, CHARES).forEach(index -> members.add(spawn(collector::tell)));
    long began = whenReady();
    members.forEach(member -> member.tell(0));
    return finish(began, done);
  }

  @Override
  public long createTree(int rounds) {
    CountDownLatch done = new CountDownLatch(1);
    long began = whenReady();
    start(treeNode(rounds, nodes -> done.countDown()));
    return finish(began, done);
  }

  private static Behavior<Long> treeNode(int size, Consumer<Long> parent) {
    return Behaviors.setup(
        context -> {
          if (size == 1) {
            parent.accept(1L);
            return Behaviors.stopped();
          }
          context.spawnAnonymous(treeNode(size / 2, context.getSelf()::tell));
          if (size > 2) {
            context.spawnAnonymous(treeNode((size - 1) / 2, context.getSelf()::tell));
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

  /** Returns the time once all actors have started, because their start-up must not be timed. */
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
