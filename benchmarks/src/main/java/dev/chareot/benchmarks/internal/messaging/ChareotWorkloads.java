package dev.chareot.benchmarks.internal.messaging;

import dev.chareot.runtime.Chareot;
import dev.chareot.runtime.Job;
import dev.chareot.runtime.Placement;
import dev.chareot.runtime.RunFailedException;
import dev.chareot.runtime.Settings;
import dev.chareot.runtime.Shape;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The messaging programs on Chareot, with load measurement on, as it is by default. */
final class ChareotWorkloads implements MessagingWorkloads {
  private static final int MIGRATING_CHARES = 16;
  private static final int DOUBLES_PER_KB = 1024 / Double.BYTES;

  private final Chareot blocks = Chareot.start(new Settings().workers(WORKERS));
  private final Chareot roundRobin =
      Chareot.start(new Settings().workers(WORKERS).placement(Placement.ROUND_ROBIN));

  static int[] ringOffsets(int reach) {
    return IntStream.rangeClosed(-reach, reach).filter(offset -> offset != 0).toArray();
  }

  /** Times a program from its first message until its chares are quiet. */
  static long time(Chareot chareot, Consumer<Job> start) {
    return chareot
        .run(
            job -> {
              long began = System.nanoTime();
              start.accept(job);
              job.awaitQuiescence();
              return System.nanoTime() - began;
            })
        .result();
  }

  @Override
  public long pingPong(boolean apart, int rounds) {
    // With four chares in two blocks, the first two share a worker.
    Shape shape = Shape.of(apart ? 2 : 4);
    return time(
        blocks,
        job ->
            job.createArray(
                    BenchmarkChares.PingPong.class,
                    shape,
                    index -> new BenchmarkChares.PingPongChare())
                .at(0)
                .bounce(rounds));
  }

  @Override
  public long exchange(boolean scattered, int rounds) {
    return ring(scattered ? roundRobin : blocks, CHARES, ringOffsets(REACH), 0, rounds);
  }

  @Override
  public long taskGraph(int iterations, int rounds) {
    return ring(blocks, WORKERS, IntStream.range(1, WORKERS).toArray(), iterations, rounds);
  }

  static long ring(Chareot chareot, int size, int[] offsets, int iterations, int rounds) {
    List<BenchmarkChares.RingChare> ring =
        Stream.generate(() -> new BenchmarkChares.RingChare(offsets, iterations, rounds))
            .limit(size)
            .toList();
    long nanos =
        time(
            chareot,
            job -> job.createArray(BenchmarkChares.RingNeighbour.class, Shape.of(size), ring::get));
    if (!ring.stream().allMatch(BenchmarkChares.RingChare::finished)) {
      throw new RunFailedException("the ring stopped before its last round", null);
    }
    return nanos;
  }

  @Override
  public long broadcastAndReduce(int rounds) {
    return time(
        blocks,
        job ->
            job.createArray(
                    BenchmarkChares.ReductionMember.class,
                    Shape.of(CHARES),
                    index -> new BenchmarkChares.ReductionChare())
                .all()
                .ask(rounds));
  }

  @Override
  public long createTree(int rounds) {
    return time(
        blocks,
        job ->
            job.spawn(
                BenchmarkChares.TreeNode.class, new BenchmarkChares.TreeNodeChare(rounds, null)));
  }

  /** A round is one message with an array of 1 kB, between two chares of one worker. */
  long relay(boolean copied, int rounds) {
    return time(
        blocks,
        job -> {
          BenchmarkChares.ArrayRelay first =
              job.createArray(
                      BenchmarkChares.ArrayRelay.class,
                      Shape.of(4),
                      index -> new BenchmarkChares.ArrayRelayChare())
                  .at(0);
          if (copied) {
            first.copied(rounds, new double[DOUBLES_PER_KB]);
          } else {
            first.shared(rounds, new double[DOUBLES_PER_KB]);
          }
        });
  }

  /** A round is one chare's move to the other worker. */
  long migrate(int rounds) {
    return time(
        blocks,
        job ->
            job.createArray(
                    BenchmarkChares.Migrating.class,
                    Shape.of(MIGRATING_CHARES),
                    index -> new BenchmarkChares.MigratingChare())
                .all()
                .migrate(rounds / MIGRATING_CHARES));
  }

  @Override
  public void close() {
    blocks.close();
    roundRobin.close();
  }
}
