package dev.chareot.runtime.internal.worker;

import dev.chareot.runtime.LoadSource;
import dev.chareot.runtime.RunFailedException;
import dev.chareot.runtime.internal.balancing.Brevity;
import dev.chareot.runtime.internal.messaging.Invocation;
import dev.chareot.runtime.internal.run.Abort;
import dev.chareot.runtime.internal.simulation.Inspector;
import org.jspecify.annotations.Nullable;

/** Runs chares' code: times it, reports its failures, and then does what it asked for. */
public final class Executor {
  private static final int NO_MOVE = -1;

  private final Worker worker;
  private final Stopwatch stopwatch;
  private final boolean timed;
  private @Nullable Resident running;
  private @Nullable Resident lastRun;
  private int stepAtEntry;
  private long messageBytes;
  private int moveTo = NO_MOVE;
  private boolean deleting;
  private boolean moving;
  private boolean uneven;

  Executor(Worker worker, Stopwatch stopwatch) {
    this.worker = worker;
    this.stopwatch = stopwatch;
    this.timed = worker.run().configuration().load() == LoadSource.MEASURED;
  }

  /** The chare whose code is on the stack. */
  public @Nullable Resident running() {
    return running;
  }

  /** Under the simulator, the chare that ran last, unless it has been taken already. */
  public @Nullable Resident takeLastRun() {
    Resident taken = lastRun;
    lastRun = null;
    return taken;
  }

  /** The size of the message being handled. */
  public long messageBytes() {
    return messageBytes;
  }

  /** Starts the chare if need be, and says whether it is still here to take a message. */
  public boolean prepare(Resident resident) {
    if (!resident.started() && !resident.gone()) {
      resident.markStarted();
      call(resident, Hook.ON_CREATE);
    }
    return !resident.gone();
  }

  public void call(Resident resident, Invocation invocation) {
    Inspector inspector = worker.run().inspector();
    invoke(
        resident,
        inspector == null ? invocation : invocation.with(inspector.open(invocation, resident)));
  }

  private void invoke(Resident resident, Invocation invocation) {
    Brevity brevity = invocation.method().brevity();
    boolean clocked = !brevity.isBrief() || stopwatch.drawSample();
    enter(resident, invocation.bytes(), clocked);
    worker.capture().begin(resident, invocation, clocked);
    try {
      invocation.invoke(resident.chare());
    } catch (Exception | Error thrown) {
      throw failure(resident, invocation.method().name(), thrown);
    }
    if (uneven) {
      brevity.markUneven();
    }
    if (clocked) {
      long nanos = stopwatch.lap();
      brevity.note(nanos);
      charge(resident, (double) nanos);
      worker.probe().ran(resident, invocation.method(), (double) nanos);
    } else {
      charge(resident, brevity.meanNanos());
      worker.probe().ran(resident, invocation.method(), brevity.meanNanos());
    }
    leave(resident);
  }

  /** Delivers a multicast. It waits with one set of arguments, and each receiver gets a copy. */
  public void callShared(Resident resident, Invocation invocation) {
    Inspector inspector = worker.run().inspector();
    if (inspector == null) {
      invoke(resident, invocation.forOneReceiver());
    } else {
      inspector.watchReader(
          invocation.forOneReceiver(),
          resident,
          arguments -> invoke(resident, invocation.with(arguments)));
    }
  }

  /** Runs a hook that counts as the chare's own work. */
  public void call(Resident resident, Hook hook) {
    enter(resident, 0, true);
    worker.capture().begin(resident);
    callHook(resident, hook);
    double nanos = (double) stopwatch.lap();
    charge(resident, nanos);
    worker.probe().ran(resident, hook, nanos);
    leave(resident);
  }

  /** Runs a hook around a move. Its time is the price of the move, not part of the load. */
  public void callWhileMoving(Resident resident, Hook hook) {
    running = resident;
    moving = true;
    callHook(resident, hook);
    moving = false;
    running = null;
    stopwatch.forget();
  }

  /** The running call completes a gather or ends a step. See {@link Brevity#markUneven}. */
  public void markUneven() {
    uneven = true;
  }

  public void declare(Resident resident, double work) {
    if (!(work >= 0 && work < Float.MAX_VALUE)) {
      throw new IllegalArgumentException("a load must be finite and not negative, not " + work);
    }
    if (!timed) {
      worker.metering().meterOf(resident).addLoad(work);
    }
  }

  public void requestMove(Resident resident, int processor) {
    requireNotMoving("migrateTo");
    if (!resident.collection().movable()) {
      throw new IllegalStateException("a member of a group cannot move");
    }
    int processors = worker.run().machine().processors();
    if (processor < 0 || processor >= processors) {
      throw new IndexOutOfBoundsException(
          "there is no processor " + processor + ": the machine has " + processors);
    }
    moveTo = processor;
  }

  public void requestDeletion(Resident resident) {
    requireNotMoving("destroy");
    if (!resident.collection().movable()) {
      throw new IllegalStateException("a member of a group cannot be deleted");
    }
    deleting = true;
  }

  public void requireNotMoving(String method) {
    if (moving) {
      throw new IllegalStateException(method + "() cannot be called during a move");
    }
  }

  private void callHook(Resident resident, Hook hook) {
    try {
      ChareAccess.get().call(resident.chare(), hook);
    } catch (RuntimeException | Error thrown) {
      throw failure(resident, hook.method(), thrown);
    }
  }

  private void enter(Resident resident, long bytes, boolean clocked) {
    running = resident;
    stepAtEntry = resident.step();
    messageBytes = bytes;
    uneven = false;
    worker.probe().entering();
    if (clocked) {
      stopwatch.start();
    } else {
      stopwatch.forget();
    }
  }

  private void charge(Resident resident, double nanos) {
    worker.capture().end(resident, nanos);
    if (timed) {
      worker.metering().meterOf(resident).addLoad(nanos);
    }
  }

  private void leave(Resident resident) {
    if (worker.run().inspector() != null) {
      lastRun = resident;
    }
    running = null;
    if (resident.step() != stepAtEntry) {
      stopwatch.start();
      worker.steps().stepEnded(resident, stopwatch.nanos());
    }
    if (deleting || moveTo != NO_MOVE) {
      fulfilRequests(resident);
    }
  }

  private void fulfilRequests(Resident resident) {
    int processor = moveTo;
    boolean delete = deleting;
    moveTo = NO_MOVE;
    deleting = false;
    if (delete) {
      worker.population().delete(resident);
    } else {
      worker.mover().move(resident, processor);
    }
  }

  private static RunFailedException failure(Resident resident, String method, Throwable cause) {
    return cause instanceof Abort
        ? new RunFailedException(String.valueOf(cause.getMessage()), null)
        : new RunFailedException(resident + " failed in " + method + ": " + cause, cause);
  }
}
