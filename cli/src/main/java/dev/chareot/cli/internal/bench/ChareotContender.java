package dev.chareot.cli.internal.bench;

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

/** The benchmark's programs on Chareot, with load measurement on, as it is by default. */
final class ChareotContender implements Contender {
  private static final int NOMADS = 16;
  private static final int DOUBLES_PER_KB = 1024 / Double.BYTES;

  private final Chareot blocks = Chareot.start(new Settings().workers(WORKERS));
  private final Chareot dealt =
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
    // Of four chares in two blocks, the first two share a worker.
    Shape shape = Shape.of(apart ? 2 : 4);
    return time(
        blocks,
        job ->
            job.createArray(BenchChares.Ball.class, shape, index -> new BenchChares.Player())
                .at(0)
                .hit(rounds));
  }

  @Override
  public long exchange(boolean scattered, int rounds) {
    return ring(scattered ? dealt : blocks, CHARES, ringOffsets(REACH), 0, rounds);
  }

  @Override
  public long taskGraph(int iterations, int rounds) {
    return ring(blocks, WORKERS, IntStream.range(1, WORKERS).toArray(), iterations, rounds);
  }

  static long ring(Chareot chareot, int size, int[] offsets, int iterations, int rounds) {
    List<BenchChares.RingMember> ring =
        Stream.generate(() -> new BenchChares.RingMember(offsets, iterations, rounds))
            .limit(size)
            .toList();
    long nanos =
        time(
            chareot,
            job -> job.createArray(BenchChares.Neighbour.class, Shape.of(size), ring::get));
    if (!ring.stream().allMatch(BenchChares.RingMember::finished)) {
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
                    BenchChares.Voter.class, Shape.of(CHARES), index -> new BenchChares.Elector())
                .all()
                .ask(rounds));
  }

  @Override
  public long createTree(int rounds) {
    return time(
        blocks, job -> job.spawn(BenchChares.Node.class, new BenchChares.Branch(rounds, null)));
  }

  /** A round is one message with an array of 1 kB, between two chares of one worker. */
  long relay(boolean copied, int rounds) {
    return time(
        blocks,
        job -> {
          BenchChares.Courier first =
              job.createArray(
                      BenchChares.Courier.class, Shape.of(4), index -> new BenchChares.Relay())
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
                    BenchChares.Nomad.class, Shape.of(NOMADS), index -> new BenchChares.Wanderer())
                .all()
                .hop(rounds / NOMADS));
  }

  @Override
  public void close() {
    blocks.close();
    dealt.close();
  }
}
