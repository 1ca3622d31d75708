package dev.chareot.runtime.internal.balancing;

import dev.chareot.runtime.Chare;
import dev.chareot.runtime.LoadSource;
import dev.chareot.runtime.internal.checkpoint.LastStepGate;
import dev.chareot.runtime.internal.collectives.Share;
import dev.chareot.runtime.internal.messaging.Envelope;
import dev.chareot.runtime.internal.run.Run;
import dev.chareot.runtime.internal.worker.Hook;
import dev.chareot.runtime.internal.worker.Resident;
import dev.chareot.runtime.internal.worker.Worker;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** Counts the steps of one worker's chares, and holds them at balancing points. */
public final class Steps {
  private static final long PROGRESS_INTERVAL_NANOS = 100_000_000;

  private static final ClassValue<Boolean> OVERRIDES_ON_RESUME =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          return type != Chare.class
              && (Arrays.stream(type.getDeclaredMethods()).anyMatch(Steps::isOnResume)
                  || get(type.getSuperclass()));
        }
      };

  private final Worker worker;
  private final boolean sampled;
  private final StepTimes times = new StepTimes();
  private final Map<Integer, Long> arrivals = new HashMap<>();
  private boolean watchesForLastStep;
  private int releasedStep;
  private long lastProgressNanos;

  public Steps(Worker worker) {
    this.worker = worker;
    this.sampled = worker.run().configuration().load() == LoadSource.MEASURED;
    this.watchesForLastStep = worker.run().attempt().pauses().atEnd();
  }

  public static boolean takesPart(Resident resident) {
    return !resident.collection().holdsSingles() && syncs(resident.chare());
  }

  public static boolean syncs(Chare chare) {
    return OVERRIDES_ON_RESUME.get(chare.getClass());
  }

  private static boolean isOnResume(Method method) {
    return method.getName().equals(Hook.ON_RESUME.method()) && method.getParameterCount() == 0;
  }

  public void sync(Resident resident) {
    worker.executor().requireNotMoving("sync");
    if (!takesPart(resident)) {
      throw new IllegalStateException(
          "only a member of a collection whose class overrides onResume() may call sync()");
    }
    worker.executor().markUneven();
    resident.countSync();
    if (watchesForLastStep && resident.step() >= worker.run().plan().lastStep() - 1) {
      watchesForLastStep = false;
      LastStepGate.announceLastStep(worker);
    }
    if (worker.run().points().includes(resident.step())) {
      arrivals.merge(resident.step(), Share.BALANCING.of(resident), Long::sum);
    }
  }

  /** Called when the entry method that synced has returned. */
  public void stepEnded(Resident resident, long nanos) {
    int step = resident.step();
    // Declared loads have no noise to filter, so they are simply summed.
    if (sampled && worker.run().plan().endsSample(step)) {
      worker.metering().meterOf(resident).endSample();
    }
    if (step > times.lastStep()
        && (times.lastStep() == 0 || nanos - lastProgressNanos > PROGRESS_INTERVAL_NANOS)) {
      lastProgressNanos = nanos;
      worker.send(Run.ROOT, new Progress(step));
    }
    times.mark(step, nanos);
    scheduleResume(resident);
  }

  public void scheduleResume(Resident resident) {
    if (mayResume(resident)) {
      resident.enqueue(worker.schedule());
    }
  }

  public void resume(Resident resident) {
    if (mayResume(resident)) {
      resident.countResume();
      worker.executor().call(resident, Hook.ON_RESUME);
    }
  }

  private boolean mayResume(Resident resident) {
    int next = resident.resumedStep() + 1;
    return next <= resident.step()
        && !resident.gone()
        && (next <= releasedStep || !worker.run().points().includes(next));
  }

  private void release(int step) {
    releasedStep = Math.max(releasedStep, step);
    worker.router().forEachResident(this::scheduleResume);
  }

  public void flushArrivals() {
    if (!arrivals.isEmpty()) {
      arrivals.forEach((step, shares) -> worker.send(Run.ROOT, new Arrival(step, shares)));
      arrivals.clear();
    }
  }

  /** Takes a deleted chare out of the balancing points that it has not reached. */
  public void withdraw(Resident resident) {
    if (takesPart(resident)) {
      worker.send(Run.ROOT, new Withdrawal(resident.step(), Share.BALANCING.of(resident)));
    }
  }

  public StepTimes times() {
    return times;
  }

  /** Lets chares pass every point up to and including a step. */
  record Release(int step) implements Envelope {
    @Override
    public void openAt(Worker worker) {
      worker.steps().release(step);
    }
  }

  private record Progress(int step) implements Envelope {
    @Override
    public void openAt(Worker root) {
      root.balancingPoints().reportProgress(step);
    }
  }

  private record Arrival(int step, long shares) implements Envelope {
    @Override
    public void openAt(Worker root) {
      root.balancingPoints().arrive(step, shares);
    }
  }

  private record Withdrawal(int step, long share) implements Envelope {
    @Override
    public void openAt(Worker root) {
      root.balancingPoints().withdraw(step, share);
    }
  }
}
