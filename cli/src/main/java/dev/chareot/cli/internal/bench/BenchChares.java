package dev.chareot.cli.internal.bench;

import static java.util.Objects.requireNonNull;

import dev.chareot.runtime.Chare;
import dev.chareot.runtime.ChareArray;
import dev.chareot.runtime.NoCopy;
import dev.chareot.runtime.Reducers;
import org.jspecify.annotations.Nullable;

/** The chares of the benchmark. */
final class BenchChares {
  private BenchChares() {}

  interface Ball {
    void hit(int left);
  }

  interface Courier {
    void copied(int left, double[] values);

    void shared(int left, @NoCopy double[] values);
  }

  interface Neighbour {
    void take(int round, double value);
  }

  interface Voter {
    void ask(int left);

    void counted(int left, long sum);
  }

  interface Node {
    void add(long nodes);
  }

  interface Nomad {
    void hop(int left);
  }

  static final class Player extends Chare implements Ball {
    private @Nullable Ball other;

    @Override
    protected void onCreate() {
      other = array(Ball.class).at(index() ^ 1);
    }

    @Override
    public void hit(int left) {
      if (left > 0) {
        requireNonNull(other).hit(left - 1);
      }
    }
  }

  /** Passes an array back and forth. */
  static final class Relay extends Chare implements Courier {
    private @Nullable Courier other;

    @Override
    protected void onCreate() {
      other = array(Courier.class).at(index() ^ 1);
    }

    @Override
    public void copied(int left, double[] values) {
      if (left > 0) {
        requireNonNull(other).copied(left - 1, values);
      }
    }

    @Override
    public void shared(int left, double[] values) {
      if (left > 0) {
        requireNonNull(other).shared(left - 1, values);
      }
    }
  }

  /** A member of a ring. Each round it runs a task, then sends to the chares at some offsets. */
  static final class RingMember extends Chare implements Neighbour {
    private final int[] offsets;
    private final int iterations;
    private final int rounds;
    private final RoundCounter counter;
    private double value;

    RingMember(int[] offsets, int iterations, int rounds) {
      this.offsets = offsets;
      this.iterations = iterations;
      this.rounds = rounds;
      this.counter = new RoundCounter(offsets.length);
    }

    @Override
    protected void onCreate() {
      runRound();
    }

    @Override
    public void take(int round, double theirs) {
      counter.count(round);
      while (counter.advance() && counter.round() < rounds) {
        runRound();
      }
    }

    boolean finished() {
      return counter.round() == rounds;
    }

    private void runRound() {
      value = Granularity.compute(value, iterations);
      ChareArray<Neighbour> ring = array(Neighbour.class);
      int size = ring.shape().size();
      for (int offset : offsets) {
        ring.at(Math.floorMod(index() + offset, size)).take(counter.round(), value);
      }
    }
  }

  static final class Elector extends Chare implements Voter {
    @Override
    public void ask(int left) {
      contribute(Reducers.SUM_LONG, 1L, sum -> array(Voter.class).at(0).counted(left, sum));
    }

    @Override
    public void counted(int left, long sum) {
      if (sum != Contender.CHARES) {
        abort("a reduction over " + Contender.CHARES + " chares gave " + sum);
      }
      if (left > 1) {
        array(Voter.class).all().ask(left - 1);
      }
    }
  }

  /** The root of a tree with a given number of chares. */
  static final class Branch extends Chare implements Node {
    private final int size;
    private final @Nullable Node parent;
    private long counted = 1;

    Branch(int size, @Nullable Node parent) {
      this.size = size;
      this.parent = parent;
    }

    @Override
    protected void onCreate() {
      if (size > 1) {
        Node self = self(Node.class);
        spawn(Node.class, new Branch(size / 2, self));
        if (size > 2) {
          spawn(Node.class, new Branch((size - 1) / 2, self));
        }
      }
      add(0);
    }

    @Override
    public void add(long nodes) {
      counted += nodes;
      if (counted == size) {
        if (parent != null) {
          parent.add(counted);
        }
        destroy();
      }
    }
  }

  static final class Wanderer extends Chare implements Nomad {
    @SuppressWarnings("unused") // It is there to be carried.
    private final double[] luggage = new double[128];

    @Override
    public void hop(int left) {
      if (left > 0) {
        self(Nomad.class).hop(left - 1);
        migrateTo((processor() + 1) % processors());
      }
    }
  }
}
