package dev.chareot.runtime.internal.measurement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.junit.jupiter.api.Test;

class WorkerSpeedsTest {
  private static final double MILLISECOND = 1e6;

  @Test
  void aWorkerThatSharesItsCoreIsHalfAsFastAndGetsAThirdOfTheLoad() {
    WorkerSpeeds speeds = speedsOf(1, shareAfter(3_000, 3_000));

    assertThat(speeds.of(1)).isCloseTo(0.5, within(0.01));
    assertThat(speeds.imbalance(new double[] {3, 3})).isCloseTo(1.5, within(0.02));
    assertThat(speeds.imbalance(new double[] {4, 2})).isCloseTo(1, within(0.02));
  }

  @Test
  void plansSpareOnlyASlowerWorker() {
    WorkerSpeeds speeds =
        WorkerSpeeds.forPlanning(
            List.of(
                new WorkerUsage(0, 1, 0), new WorkerUsage(0, 0.95, 0), new WorkerUsage(0, 0.5, 0)));

    assertThat(speeds.of(1)).isEqualTo(1);
    assertThat(speeds.of(2)).isCloseTo(0.435, within(1e-9));
  }

  @Test
  void aShortBurstOfAnotherThreadDoesNotMakeAWorkerSlow() {
    assertThat(speedsOf(1, shareAfter(3_000, 80)).of(1)).isEqualTo(1);
  }

  @Test
  void workersThatAllShareTheirCoresAreEqual() {
    WorkerSpeeds speeds = speedsOf(0.5, 0.48);

    assertThat(List.of(speeds.of(0), speeds.of(1))).containsOnly(1.0);
  }

  @Test
  void speedFallsSmoothlyWithTheShareAndStaysPositive() {
    double before = 1;
    for (int percent = 100; percent >= 0; percent--) {
      double speed = speedsOf(1, percent / 100.0).of(1);
      assertThat(speed).isPositive().isBetween(before - 0.03, before);
      before = speed;
    }
  }

  /**
   * The share of a worker that has worked for some time, and had half its core in the last part of
   * that.
   */
  private static double shareAfter(int allMs, int sharedMs) {
    CoreShareMeter meter = new CoreShareMeter();
    double off = 0;
    for (int ms = 1; ms <= allMs; ms++) {
      off += ms > allMs - sharedMs ? MILLISECOND / 2 : 0;
      meter.update(ms * MILLISECOND - off, off);
    }
    return meter.share();
  }

  private static WorkerSpeeds speedsOf(double first, double second) {
    return WorkerSpeeds.of(List.of(new WorkerUsage(0, first, 0), new WorkerUsage(0, second, 0)));
  }
}
