package dev.chareot.monitoring.internal.meters;

import dev.chareot.runtime.observation.RunSetup;
import dev.chareot.runtime.observation.WorkerSample;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;

/** The meters of JVMs and checkpoints. It is thread-safe. */
public final class ClusterMeters {
  private static final double NANOS_PER_MS = 1e6;

  private final MeterRegistrar.SettableGauge jvms;
  private final Counter regroupings;
  private final Counter sentBytes;
  private final Timer checkpoints;
  private final MeterRegistrar.SettableGauge checkpointStep;
  private final MeterRegistrar.SettableGauge checkpointBytes;

  public ClusterMeters(MeterRegistrar meters) {
    jvms = meters.settableGauge("jvms", null, "JVMs that the run is on");
    regroupings = meters.counter("regroupings", null, "Times that the run's JVMs have changed");
    sentBytes = meters.counter("between.jvms", "bytes", "Bytes that workers sent to other JVMs");
    checkpoints = meters.timer("checkpointing", "Time to take a checkpoint");
    checkpointStep =
        meters.settableGauge("checkpoint.step", null, "The step of the latest checkpoint");
    checkpointBytes =
        meters.settableGauge("checkpoint.size", "bytes", "The size of the latest checkpoint");
  }

  public void started(RunSetup setup) {
    jvms.set(setup.jvms());
    checkpointStep.set(Double.NaN);
    checkpointBytes.set(Double.NaN);
  }

  public void regrouped(RunSetup setup) {
    jvms.set(setup.jvms());
    regroupings.increment();
  }

  public void add(WorkerSample sample) {
    sentBytes.increment((double) sample.toOtherJvms().bytes());
  }

  public void checkpointed(int step, long bytes, double milliseconds) {
    checkpoints.record(Duration.ofNanos(Math.round(milliseconds * NANOS_PER_MS)));
    checkpointStep.set(step);
    checkpointBytes.set((double) bytes);
  }
}
