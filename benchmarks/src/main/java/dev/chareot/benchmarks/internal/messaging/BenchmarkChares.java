package dev.chareot.benchmarks.internal.messaging;

import static java.util.Objects.requireNonNull;

import dev.chareot.runtime.Chare;
import dev.chareot.runtime.ChareArray;
import dev.chareot.runtime.NoCopy;
import dev.chareot.runtime.Reducers;
import org.jspecify.annotations.Nullable;

/** The chares of the messaging benchmark, and their entry methods. */
final class BenchmarkChares {
  private BenchmarkChares() {}

  interface PingPong {
    void bounce(int left);
  }

  interface ArrayRelay {
    void copied(int left, double[] values);

    void shared(int left, @NoCopy double[] values);
  }

  interface RingNeighbour {
    void take(int round, double value);
  }

  interface ReductionMember {
    void ask(int left);

    void counted(int left, long sum);
  }

  interface TreeNode {
    void add(long nodes);
  }

  interface Migrating {
    void migrate(int left);
  }

  static final class PingPongChare extends Chare implements PingPong {
    private @Nullable PingPong other;

    @Override
    protected void onCreate() {
      other = array(PingPong.class).at(index() ^ 1);
    }

    @Override
    public void bounce(int left) {
      if (left > 0) {
        requireNonNull(other).bounce(left - 1);
      }
    }
  }

  /** Passes an array back and forth. */
  static final class ArrayRelayChare extends Chare implements ArrayRelay {
    private @Nullable ArrayRelay other;

    @Override
    protected void onCreate() {
      other = array(ArrayRelay.class).at(index() ^ 1);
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
  static final class RingChare extends Chare implements RingNeighbour {
    private final int[] offsets;
    private final int iterations;
    private final int rounds;
    private final RoundCounter counter;
    private double value;

    RingChare(int[] offsets, int iterations, int rounds) {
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
      value = TaskGranularity.compute(value, iterations);
      ChareArray<RingNeighbour> ring = array(RingNeighbour.class);
      int size = ring.shape().size();
      for (int offset : offsets) {
        ring.at(Math.floorMod(index() + offset, size)).take(counter.round(), value);
      }
    }
  }

  static final class ReductionChare extends Chare implements ReductionMember {
    @Override
    public void ask(int left) {
      contribute(
          Reducers.SUM_LONG, 1L, sum -> array(ReductionMember.class).at(0).counted(left, sum));
    }

    @Override
    public void counted(int left, long sum) {
      if (sum != MessagingWorkloads.CHARES) {
        abort("a reduction over " + MessagingWorkloads.CHARES + " chares gave " + sum);
      }
      if (left > 1) {
        array(ReductionMember.class).all().ask(left - 1);
      }
    }
  }

  /** The root of a subtree with a given number of chares. */
  static final class TreeNodeChare extends Chare implements TreeNode {
    private final int size;
    private final @Nullable TreeNode parent;
    private long counted = 1;

    TreeNodeChare(int size, @Nullable TreeNode parent) {
      this.size = size;
      this.parent = parent;
    }

    @Override
    protected void onCreate() {
      if (size > 1) {
        TreeNode self = self(TreeNode.class);
        spawn(TreeNode.class, new TreeNodeChare(size / 2, self));
        if (size > 2) {
          spawn(TreeNode.class, new TreeNodeChare((size - 1) / 2, self));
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

  static final class MigratingChare extends Chare implements Migrating {
    @SuppressWarnings("unused") // The field only gives the chare 1 kB of state to move.
    private final double[] payload = new double[128];

    @Override
    public void migrate(int left) {
      if (left > 0) {
        self(Migrating.class).migrate(left - 1);
        migrateTo((processor() + 1) % processors());
      }
    }
  }
}
