package dev.chareot.runtime.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.chareot.balancers.Balancer;
import dev.chareot.balancers.Balancers;
import dev.chareot.balancers.Problem;
import dev.chareot.machine.Machine;
import dev.chareot.runtime.Channel;
import dev.chareot.runtime.Chare;
import dev.chareot.runtime.Chareot;
import dev.chareot.runtime.Job;
import dev.chareot.runtime.Phase;
import dev.chareot.runtime.Placement;
import dev.chareot.runtime.Program;
import dev.chareot.runtime.ReadOnly;
import dev.chareot.runtime.Settings;
import dev.chareot.runtime.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.IntPredicate;
import org.junit.jupiter.api.Test;

/**
 * Balances in levels beside the steps, on three runtimes of two workers that are joined over
 * loopback.
 */
class LevelsClusterTest {
  private static final int CHARES = 240;
  private static final int JVMS = 3;
  private static final long WORK_NANOS = 100_000;

  private final List<Problem> problems = new CopyOnWriteArrayList<>();
  private final AtomicInteger furthestStep = new AtomicInteger();
  private final AtomicInteger migrations = new AtomicInteger();
  private final AtomicInteger changesOfWorker = new AtomicInteger();
  private final Witness witness =
      new Witness() {
        @Override
        public void balanced(int step, int moved, double milliseconds) {
          migrations.addAndGet(moved);
        }
      };

  interface Link {
    void hear(long word);
  }

  /** The program. Its fields are this test's own, which all its runtimes share. */
  private static final class Script implements Program<Boolean> {
    private final transient LevelsClusterTest test;
    private final transient BooleanSupplier happened;
    private final transient IntPredicate works;

    Script(LevelsClusterTest test, BooleanSupplier happened, IntPredicate works) {
      this.test = test;
      this.happened = happened;
      this.works = works;
    }

    @Override
    public Boolean run(Job job) {
      ReadOnly<Script> script = job.readOnly(this);
      Channel<Boolean> done = job.channel();
      job.createArray(Link.class, Shape.of(CHARES), index -> new Ring(script, done));
      done.take();
      job.cancel();
      return true;
    }
  }

  private static final class Ring extends Chare implements Link {
    private final ReadOnly<Script> script;
    private final Channel<Boolean> done;

    Ring(ReadOnly<Script> script, Channel<Boolean> done) {
      this.script = script;
      this.done = done;
    }

    @Override
    protected void onCreate() {
      onResume();
    }

    @Override
    protected void onResume() {
      script.get().test.furthestStep.accumulateAndGet(currentStep(), Math::max);
      long end = System.nanoTime() + (script.get().works.test(index()) ? WORK_NANOS : 0);
      while (System.nanoTime() < end) {
        Thread.onSpinWait();
      }
      if (index() == 0 && script.get().happened.getAsBoolean()) {
        done.send(true);
      }
      array(Link.class).at((index() + 1) % CHARES).hear(0);
      sync();
    }

    @Override
    protected void afterMove() {
      script.get().test.changesOfWorker.incrementAndGet();
    }

    @Override
    public void hear(long word) {}
  }

  @Test
  void stepsGoOnWhileTheJvmsPlanAndThePlanIsCarriedOutLater() {
    Balancer topo = Balancers.named("topo", Balancer.class.getClassLoader());
    witness.settings.placement(Placement.RANDOM);
    List<Phase> phases =
        runUntil(
            () -> migrations.get() > 0,
            chare -> true,
            problem -> {
              await().until(() -> furthestStep.get() > problem.step() + 20);
              return topo.balance(problem);
            });

    assertThat(problems.get(0).graph().chares()).isLessThan(CHARES / 2);
    assertThat(phases.get(1).step()).isGreaterThan(problems.get(0).step() + 20);
    assertThat(phases.get(1).hopBytes()).isLessThan(0.25 * phases.get(0).hopBytes());
  }

  @Test
  void eachJvmLendsCharesAmongItsOwnWorkers() {
    witness.settings.machine(Machine.parse("torus:6", 1));
    List<Phase> phases =
        runUntil(
            () -> changesOfWorker.get() > 0,
            chare -> chare / (CHARES / 6) % 2 == 0,
            Problem::current);

    assertThat(changesOfWorker.get()).isPositive();
    assertThat(phases).allMatch(phase -> phase.migrations() == 0);
  }

  @Test
  void aRunThatEndsFirstDoesNotWaitForThePlanAndInterruptsItsStrategy() {
    AtomicBoolean interrupted = new AtomicBoolean();
    List<Phase> phases =
        runUntil(
            () -> !problems.isEmpty(),
            chare -> false,
            problem -> {
              try {
                new CountDownLatch(1).await();
              } catch (InterruptedException expected) {
                interrupted.set(true);
              }
              return problem.current();
            });

    assertThat(phases).hasSize(1);
    await().untilTrue(interrupted);
  }

  private List<Phase> runUntil(BooleanSupplier happened, IntPredicate works, Balancer strategy) {
    Program<Boolean> program = new Script(this, happened, works);
    witness.settings.balancer(
        problem -> {
          problems.add(problem);
          return strategy.balance(problem);
        });
    List<CompletableFuture<Void>> followers = new ArrayList<>();
    try (Chareot leader =
        Chareot.start(witness.settings.balanceAutomatically().jvms(JVMS).levelsAbove(CHARES / 4))) {
      while (followers.size() < JVMS - 1) {
        followers.add(
            Joiner.serve(
                Chareot.start(new Settings().workers(2)), leader.address(), name -> program));
      }
      return leader.run(program).phases();
    } finally {
      followers.forEach(CompletableFuture::join);
    }
  }
}
