package dev.chareot.runtime.internal.worker;

import dev.chareot.runtime.LoadSource;
import dev.chareot.runtime.RunFailedException;
import dev.chareot.runtime.internal.messaging.Invocation;
import dev.chareot.runtime.internal.run.Abort;
import dev.chareot.runtime.internal.simulation.Inspector;
import java.util.Objects;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Runs chares' code: times it, reports its failures, and then does what it asked for. */
public final class Executor {
  private static final int NO_MOVE = -1;

  private final Worker worker;
  private final LongUnaryOperator loadClock;
  private final boolean timed;
  private @Nullable Resident running;
  private @Nullable Resident lastRun;
  private long lastNanos;
  private long lastLoadNanos;
  private boolean lastNanosFresh;
  private int stepAtEntry;
  private long messageBytes;
  private int moveTo = NO_MOVE;
  private boolean deleting;
  private boolean moving;

  Executor(Worker worker, LongUnaryOperator loadClock) {
    this.worker = worker;
    this.loadClock = loadClock;
    this.timed = worker.run().configuration().load() == LoadSource.MEASURED;
  }

  /** The chare whose code is on the stack. */
  public @Nullable Resident running() {
    return running;
  }

  /** The chare that ran last, unless it has been taken already. */
  public @Nullable Resident takeLastRun() {
    Resident taken = lastRun;
    lastRun = null;
    return taken;
  }

  /** The size of the message being handled. */
  public long messageBytes() {
    return messageBytes;
  }

  /** When the last entry method ended. */
  public long lastNanos() {
    return lastNanos;
  }

  /** One reading of the clock ends an entry method and starts the next, unless this is called. */
  public void forgetTime() {
    lastNanosFresh = false;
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
    @Nullable Object[] arguments =
        inspector == null ? invocation.arguments() : inspector.open(invocation, resident);
    call(resident, invocation, arguments);
  }

  private void call(Resident resident, Invocation invocation, @Nullable Object[] arguments) {
    enter(resident, invocation.bytes());
    try {
      invocation.method().invoke(resident.chare(), arguments);
    } catch (ReflectiveOperationException thrown) {
      Throwable cause = Objects.requireNonNullElse(thrown.getCause(), thrown);
      throw failure(resident, invocation.method().name(), cause);
    }
    leave(resident);
  }

  /** Delivers a multicast, whose receivers share its arguments and so must only read them. */
  public void callShared(Resident resident, Invocation invocation) {
    Inspector inspector = worker.run().inspector();
    if (inspector == null) {
      call(resident, invocation, invocation.arguments());
    } else {
      inspector.watchReader(
          invocation, resident, arguments -> call(resident, invocation, arguments));
    }
  }

  /** Runs a hook that counts as the chare's own work. */
  public void call(Resident resident, Hook hook) {
    enter(resident, 0);
    callHook(resident, hook);
    leave(resident);
  }

  /** Runs a hook around a move. Its time is the price of the move, not part of the load. */
  public void callWhileMoving(Resident resident, Hook hook) {
    running = resident;
    moving = true;
    callHook(resident, hook);
    moving = false;
    running = null;
    forgetTime();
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

  private void enter(Resident resident, long bytes) {
    running = resident;
    stepAtEntry = resident.step();
    messageBytes = bytes;
    if (timed && !lastNanosFresh) {
      lastLoadNanos = loadClock.applyAsLong(worker.nanoTime());
    }
  }

  private void leave(Resident resident) {
    long now = worker.nanoTime();
    if (timed) {
      long loadNanos = loadClock.applyAsLong(now);
      worker.metering().meterOf(resident).addLoad((double) Math.max(0, loadNanos - lastLoadNanos));
      lastLoadNanos = loadNanos;
    }
    lastNanos = now;
    lastNanosFresh = true;
    lastRun = resident;
    running = null;
    if (resident.step() != stepAtEntry) {
      worker.steps().stepEnded(resident, now);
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
