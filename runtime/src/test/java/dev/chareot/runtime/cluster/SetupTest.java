package dev.chareot.runtime.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chareot.runtime.Callback;
import dev.chareot.runtime.Chare;
import dev.chareot.runtime.Chareot;
import dev.chareot.runtime.Job;
import dev.chareot.runtime.Program;
import dev.chareot.runtime.ReadOnly;
import dev.chareot.runtime.Reducers;
import dev.chareot.runtime.Settings;
import dev.chareot.runtime.Shape;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Setups that make different things in two JVMs, which are played by runtimes in this one. */
class SetupTest {
  private static final AtomicLong DRAWS = new AtomicLong();
  private static Chareot leader;
  private static CompletableFuture<Void> follower;

  interface Reader {
    void read(Callback<List<Long>> reply);
  }

  static class ReaderChare extends Chare implements Reader {
    private final ReadOnly<LongSupplier> shared;
    private final long own;

    ReaderChare(ReadOnly<LongSupplier> shared, long own) {
      this.shared = shared;
      this.own = own;
    }

    @Override
    public void read(Callback<List<Long>> reply) {
      contribute(Reducers.concat(), List.of(own + shared.get().getAsLong()), reply);
    }
  }

  static final class Caching extends ReaderChare {
    final transient long[] cache = {1};

    Caching(ReadOnly<LongSupplier> shared, long own) {
      super(shared, own);
    }
  }

  /** Returns the values that its chares have read. */
  static final class Reading implements Program<Set<Long>> {
    @Override
    public Set<Long> run(Job job) {
      String what = job.arguments().get(0);
      long draw = DRAWS.incrementAndGet();
      ReadOnly<LongSupplier> shared = job.readOnly(supplier(what, draw));
      long own = what.startsWith("chares") ? draw : 0;
      Reader array =
          job.createArray(
                  Reader.class,
                  Shape.of(4),
                  i ->
                      what.endsWith("caches")
                          ? new Caching(shared, own)
                          : new ReaderChare(shared, own))
              .all();
      Reader group = job.createGroup(Reader.class, i -> new ReaderChare(shared, own)).all();
      Set<Long> read = new HashSet<>(job.<List<Long>>ask(array::read).join());
      read.addAll(job.<List<Long>>ask(group::read).join());
      return read;
    }

    private static LongSupplier supplier(String what, long draw) {
      Set<Object> byIdentity = new HashSet<>(List.of(new Thread(), new Random(1)));
      IntStream.range(0, 50).mapToObj(AtomicInteger::new).forEach(byIdentity::add);
      AtomicLong counter = new AtomicLong();
      return switch (what) {
        case "differs" -> () -> draw;
        case "changes" -> counter::incrementAndGet;
        default -> byIdentity::size;
      };
    }
  }

  @BeforeAll
  static void start() {
    leader = Chareot.start(new Settings().workers(1).jvms(2));
    follower =
        Joiner.serve(
            Chareot.start(new Settings().workers(1)), leader.address(), name -> new Reading());
  }

  @AfterAll
  static void stop() {
    leader.close();
    follower.join();
  }

  @Test
  void anUnmovableValueInAnotherOrderOfHashingIsTheSame() {
    assertThat(leader.run(new Reading(), "same, with caches").result()).containsExactly(52L);
  }

  @Test
  void aReadOnlyValueThatDiffersOrChangesIsNamed() {
    String name = "read-only value 1 (a lambda, made at SetupTest.java:";
    assertThatThrownBy(() -> leader.run(new Reading(), "differs"))
        .hasMessageContainingAll(name, "differs from the first JVM's");
    assertThatThrownBy(() -> leader.run(new Reading(), "changes"))
        .hasMessageContainingAll(name, "has been changed");
  }

  @Test
  void charesThatDifferAreTheLeadersUnlessTheyWouldLoseState() {
    assertThat(leader.run(new Reading(), "chares").result()).hasSize(1);
    assertThatThrownBy(() -> leader.run(new Reading(), "chares with caches"))
        .hasMessageContaining("the chare Reader[2] differs");
  }
}
