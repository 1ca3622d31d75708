package dev.chareot.runtime.internal.messaging;

import dev.chareot.runtime.internal.run.Run;
import dev.chareot.runtime.internal.worker.Resident;
import dev.chareot.runtime.internal.worker.Worker;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Who is calling the runtime on this thread: a worker, or else the program. */
public final class Caller {
  private static final ThreadLocal<Caller> CURRENT = ThreadLocal.withInitial(Caller::new);

  private @Nullable Worker worker;
  private Callbacks.@Nullable Capture capture;
  private boolean forProgram;

  private Caller() {}

  public static Caller current() {
    return CURRENT.get();
  }

  public static boolean isWorker() {
    return current().worker != null;
  }

  /** Says which worker this thread is about to step, or null when it has finished. */
  public static void become(@Nullable Worker worker) {
    current().worker = worker;
  }

  /** Runs the program's code on a worker's thread, with what it sends counted as the program's. */
  public static void asProgram(Runnable code) {
    Caller caller = current();
    caller.forProgram = true;
    try {
      code.run();
    } finally {
      caller.forProgram = false;
    }
  }

  /** The worker that is running a chare's code on this thread. */
  public static Worker workerRunning(Resident resident) {
    Worker worker = current().worker;
    if (worker == null || !resident.equals(worker.executor().running())) {
      throw new IllegalStateException(resident + " is not running: call it through a proxy");
    }
    return worker;
  }

  public static Resident runningChare(Run run) {
    Worker worker = current().workerOf(run);
    Resident running = worker == null ? null : worker.executor().running();
    if (running == null) {
      throw new IllegalStateException("only a running chare may call this");
    }
    return running;
  }

  public @Nullable Worker worker() {
    return worker;
  }

  /** This thread's worker, if it belongs to the run. */
  public @Nullable Worker workerOf(Run run) {
    return worker != null && !forProgram && worker.run().equals(run) ? worker : null;
  }

  public Callbacks.@Nullable Capture capture() {
    return capture;
  }

  void capture(Callbacks.@Nullable Capture capture) {
    this.capture = capture;
  }

  /** The root sends the results of reductions outside any chare, and those keep their order. */
  public void send(Run run, int destination, Envelope envelope) {
    Worker sender = workerOf(run);
    if (sender == null) {
      run.port().send(destination, envelope);
    } else if (sender.id() == destination && sender.executor().running() == null) {
      sender.sendToSelfInOrder(envelope);
    } else {
      sender.send(destination, envelope);
    }
  }

  public void charge(Run run, long bytes, Object what) {
    Worker sender = workerOf(run);
    if (sender != null) {
      sender.backlog().charge(bytes, what);
    } else {
      run.port().charge(bytes, what);
    }
  }

  void post(Target target, Invocation invocation) {
    Run run = target.collection().run();
    Worker sender = workerOf(run);
    if (sender != null) {
      sender.post(target, invocation);
      return;
    }
    int home = target instanceof Target.One one ? one.address().homeWorker() : Run.ROOT;
    run.port().charge(invocation.bytes(), invocation.method());
    run.port()
        .send(
            run.roster().together(home, Run.ROOT) ? home : Run.ROOT, new Post(target, invocation));
  }

  /** The program's message, for a worker of its own JVM to send. */
  private record Post(Target target, Invocation invocation) implements Payload, ProgramSend {
    @Override
    public String kind() {
      return "calls to " + invocation.method().stableLabel();
    }

    @Override
    public Object content() {
      return List.of(target, invocation.method(), invocation.priority(), invocation.arguments());
    }

    @Override
    public void openAt(Worker onBehalf) {
      onBehalf.backlog().release(invocation.bytes());
      onBehalf.post(target, invocation);
    }

    @Override
    public long backlogBytes() {
      return invocation.bytes();
    }
  }
}
