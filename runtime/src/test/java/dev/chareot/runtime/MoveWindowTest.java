package dev.chareot.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chareot.balancers.Mapping;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A balancing that moves every chare of one JVM to another. */
class MoveWindowTest {
  private static final int CHARES = 40;
  private static final int CHARE_BYTES = 1 << 20;
  private static final int WINDOW_CHARES = 4;

  /** Holds each chare's fields as it leaves, and counts those that have yet to arrive. */
  private static final class Watch {
    final transient List<WeakReference<byte[]>> departed = new ArrayList<>();
    transient int underWay;
    transient int mostUnderWay;
  }

  interface Cargo {
    void weigh();
  }

  private static final class Crate extends Chare implements Cargo {
    private final byte[] fields = new byte[CHARE_BYTES];
    private final ReadOnly<Watch> watch;

    Crate(ReadOnly<Watch> watch) {
      this.watch = watch;
    }

    @Override
    protected void onCreate() {
      onResume();
    }

    @Override
    protected void onResume() {
      if (currentStep() < 2) {
        self(Cargo.class).weigh();
      }
    }

    @Override
    public void weigh() {
      sync();
    }

    @Override
    protected void beforeMove() {
      Watch all = watch.get();
      all.departed.add(new WeakReference<>(fields));
      all.mostUnderWay = Math.max(all.mostUnderWay, ++all.underWay);
    }

    @Override
    protected void afterMove() {
      watch.get().underWay--;
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, Integer.MAX_VALUE})
  void fewCharesAreUnderWayAtOnceAndNoneIsKeptWhereItWas(int levelsAbove) {
    Watch watch = new Watch();
    List<Long> kept = new ArrayList<>();
    Settings settings =
        new Settings()
            .jvms(2)
            .workers(1)
            .balanceEvery(1)
            .levelsAbove(levelsAbove)
            .load(LoadSource.DECLARED)
            .balancer(problem -> Mapping.of(new int[problem.graph().chares()]))
            .observer(
                new RunObserver() {
                  @Override
                  public void warning(String message) {
                    assertThat(message).startsWith("no chare declares a load");
                  }

                  @Override
                  public void balanced(int step, int migrations, double milliseconds) {
                    System.gc();
                    kept.add(
                        watch.departed.stream().filter(fields -> !fields.refersTo(null)).count());
                  }
                });
    CountedRun.run(
        settings,
        job -> {
          ReadOnly<Watch> shared = job.readOnly(watch);
          job.planSteps(2);
          job.createArray(Cargo.class, Shape.of(CHARES), index -> new Crate(shared));
          return true;
        },
        (from, to, envelopes, bytes) -> {});

    assertThat(watch.departed).hasSize(CHARES / 2);
    assertThat(watch.mostUnderWay).isEqualTo(WINDOW_CHARES);
    assertThat(kept).containsExactly(0L);
  }
}
