package dev.chareot.runtime.internal.worker;

import dev.chareot.runtime.RunFailedException;
import dev.chareot.runtime.internal.balancing.BalancingPoints;
import dev.chareot.runtime.internal.balancing.Metering;
import dev.chareot.runtime.internal.balancing.Steps;
import dev.chareot.runtime.internal.collectives.Multicasts;
import dev.chareot.runtime.internal.collectives.ReductionRoot;
import dev.chareot.runtime.internal.collectives.Reductions;
import dev.chareot.runtime.internal.lifecycle.Population;
import dev.chareot.runtime.internal.lifecycle.Seeds;
import dev.chareot.runtime.internal.location.Call;
import dev.chareot.runtime.internal.location.Router;
import dev.chareot.runtime.internal.messaging.Envelope;
import dev.chareot.runtime.internal.messaging.Invocation;
import dev.chareot.runtime.internal.messaging.Outbox;
import dev.chareot.runtime.internal.messaging.Polls;
import dev.chareot.runtime.internal.messaging.Target;
import dev.chareot.runtime.internal.messaging.Transport;
import dev.chareot.runtime.internal.migration.Mover;
import dev.chareot.runtime.internal.observation.Probe;
import dev.chareot.runtime.internal.quiescence.QuiescenceDetector;
import dev.chareot.runtime.internal.run.Abort;
import dev.chareot.runtime.internal.run.Backlog;
import dev.chareot.runtime.internal.run.Run;
import dev.chareot.runtime.internal.timeline.Capture;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.function.LongSupplier;
import java.util.function.LongUnaryOperator;

/** Opens envelopes and runs tasks. A host decides when, and on which thread. */
public final class Worker {
  /** A flood from other workers must not keep this one from running what it already has. */
  private static final int MAX_BATCHES_PER_STEP = 16;

  private static final int MAX_BRIEF_TASKS_PER_STEP = 32;

  /** The longest that a busy worker keeps envelopes back to fill a batch. */
  private static final long MAX_BATCH_DELAY_NANOS = 20_000;

  /** The same for another JVM, where a batch costs over 100 microseconds at each end. */
  private static final long MAX_PARCEL_DELAY_NANOS = 1_000_000;

  /** With more waiting than this, a worker leaves what other JVMs send where it is. */
  private static final int SWAMPING_MESSAGES = 1 << 14;

  private final int id;
  private final Run run;
  private final Transport transport;
  private final LongSupplier clock;
  private final Outbox outbox;
  private final Backlog.Account backlog;
  private final Queue<Envelope> toSelf = new ArrayDeque<>();
  private final Schedule schedule = new Schedule();
  private final Stopwatch stopwatch;
  private final Executor executor;
  private final Router router;
  private final Population population;
  private final Seeds seeds;
  private final Mover mover;
  private final Multicasts multicasts;
  private final Reductions reductions;
  private final ReductionRoot reductionRoot;
  private final Steps steps;
  private final Metering metering;
  private final BalancingPoints balancingPoints;
  private final QuiescenceDetector quiescence;
  private final Probe probe;
  private final Capture capture;
  private final Polls polls;
  private final Serials serials;
  private long received;
  private long lastFlushNanos;
  private long lastFullFlushNanos;
  private boolean halted;
  private boolean paused;

  public Worker(
      int id, Run run, Transport transport, LongSupplier clock, LongUnaryOperator loadClock) {
    this.id = id;
    this.run = run;
    this.transport = transport;
    this.clock = clock;
    this.outbox = new Outbox(run.workers(), transport);
    this.backlog = run.backlog().newAccount();
    this.stopwatch = new Stopwatch(clock, loadClock);
    this.executor = new Executor(this, stopwatch);
    this.router = new Router(this);
    this.population = new Population(this);
    this.seeds = new Seeds(this);
    this.mover = new Mover(this);
    this.multicasts = new Multicasts(this);
    this.reductions = new Reductions(this);
    this.reductionRoot = new ReductionRoot(this);
    this.steps = new Steps(this);
    this.metering = new Metering(this);
    this.balancingPoints = new BalancingPoints(this);
    this.quiescence = new QuiescenceDetector(this);
    this.probe = new Probe(this);
    this.capture = new Capture(this);
    this.polls = new Polls(this);
    this.serials = new Serials(id, run.workers());
  }

  /**
   * Does a little work. The caller must have {@linkplain Caller#become become} this worker.
   *
   * @return false if there is nothing to do until another envelope arrives
   */
  public boolean step() {
    if (run.port().failed()) {
      return false;
    }
    try {
      boolean opened = openEnvelopes();
      return runTasks() || tidyUp() || opened;
    } catch (RunFailedException failed) {
      run.port().fail(failed);
    } catch (Abort abort) {
      run.port().fail(new RunFailedException(String.valueOf(abort.getMessage()), null));
    } catch (RuntimeException | Error thrown) {
      run.port().fail(new RunFailedException("worker " + id + " failed: " + thrown, thrown));
    }
    return false;
  }

  private boolean openEnvelopes() {
    boolean opened = !toSelf.isEmpty();
    for (int waiting = toSelf.size(); waiting > 0; waiting--) {
      toSelf.remove().openAt(this);
    }
    for (int i = 0; i < MAX_BATCHES_PER_STEP; i++) {
      List<Envelope> batch = transport.poll(id);
      if (batch == null) {
        break;
      }
      for (Envelope envelope : batch) {
        received += envelope.counted() ? 1 : 0;
        envelope.openAt(this);
      }
      opened = true;
    }
    if (opened) {
      stopwatch.forget();
    }
    return opened;
  }

  private boolean runTasks() {
    Task task = halted || paused ? null : schedule.next(seeds);
    if (task == null) {
      return false;
    }
    long before = stopwatch.nanos();
    task.runOn(this);
    // Tasks too brief to have been timed run in a row. The simulator must get between them.
    for (int left = run.inspector() == null ? MAX_BRIEF_TASKS_PER_STEP : 0; left > 0; left--) {
      task = stopwatch.nanos() == before ? schedule.next(seeds) : null;
      if (task == null) {
        break;
      }
      task.runOn(this);
    }
    seeds.feedHungryWorkers();
    long now = stopwatch.nanos();
    reductions.flushIfOverdue(now);
    probe.tick(now);
    if (!outbox.isEmpty() && (now - lastFlushNanos > MAX_BATCH_DELAY_NANOS || schedule.isEmpty())) {
      flush(now);
    }
    return true;
  }

  private void flush(long now) {
    lastFlushNanos = now;
    boolean mayWait = run.roster().jvms() > 1 && !schedule.isEmpty();
    if (mayWait && now - lastFullFlushNanos < MAX_PARCEL_DELAY_NANOS) {
      outbox.flushTo(run.roster()::isLocal);
    } else {
      lastFullFlushNanos = now;
      outbox.flush();
    }
  }

  /** Lets go of everything that was kept back in the hope of more work. */
  private boolean tidyUp() {
    stopwatch.forget();
    reductions.flush();
    seeds.askForMore();
    probe.idle();
    if (toSelf.isEmpty()) {
      quiescence.answerProbe(outbox.sent(), received);
    }
    outbox.flush();
    return !toSelf.isEmpty();
  }

  /** Sends an envelope. Under the simulator even one to this worker takes a detour. */
  public void send(int worker, Envelope envelope) {
    if (worker == id && run.inspector() == null) {
      toSelf.add(envelope);
    } else {
      outbox.add(worker, envelope);
    }
  }

  /** Sends this worker an envelope that not even the simulator lets another overtake. */
  public void sendToSelfInOrder(Envelope envelope) {
    toSelf.add(envelope);
  }

  public void sendToAll(Envelope envelope) {
    for (int worker = 0; worker < run.workers(); worker++) {
      send(worker, envelope);
    }
  }

  /** Sends a message, on behalf of the running chare if there is one. */
  public void post(Target target, Invocation invocation) {
    metering.countMessage(executor.running(), target, invocation.bytes());
    probe.sending(invocation);
    capture.sending(target, invocation);
    if (target instanceof Target.One one) {
      Call call = new Call(this, one, invocation, Call.Origin.DIRECT, id);
      if (run.inspector() == null) {
        router.route(call);
      } else {
        send(id, call);
      }
    } else if (target instanceof Target.Some some) {
      multicasts.multicast(some.section().members(), invocation);
    } else {
      multicasts.broadcast(target.collection(), invocation);
    }
  }

  /** Has a worker run no more of the chares' code. */
  public record Halt() implements Envelope {
    @Override
    public void openAt(Worker worker) {
      worker.halted = true;
    }
  }

  /** Holds the chares' work back while they are saved or restored, or lets it go on. */
  public void pause(boolean pause) {
    paused = pause;
  }

  /** Whether it has more messages than is good for it, and is working through them. */
  public boolean isSwamped() {
    int waiting = schedule.waitingMessages();
    return !halted
        && !paused
        && (waiting > SWAMPING_MESSAGES || (waiting > 0 && run.backlog().crowded()));
  }

  /** Whether it does what is done once in each JVM. */
  public boolean isFirstInJvm() {
    return id == run.roster().localWorkers()[0];
  }

  /** Used only on the root. */
  public Polls polls() {
    return polls;
  }

  public Serials serials() {
    return serials;
  }

  public int id() {
    return id;
  }

  public Run run() {
    return run;
  }

  public long nanoTime() {
    return clock.getAsLong();
  }

  public Backlog.Account backlog() {
    return backlog;
  }

  public Schedule schedule() {
    return schedule;
  }

  public Stopwatch stopwatch() {
    return stopwatch;
  }

  public Executor executor() {
    return executor;
  }

  public Router router() {
    return router;
  }

  public Population population() {
    return population;
  }

  public Seeds seeds() {
    return seeds;
  }

  public Mover mover() {
    return mover;
  }

  public Reductions reductions() {
    return reductions;
  }

  /** Used only on the root. */
  public ReductionRoot reductionRoot() {
    return reductionRoot;
  }

  public Steps steps() {
    return steps;
  }

  public Metering metering() {
    return metering;
  }

  /** Used only on the root. */
  public BalancingPoints balancingPoints() {
    return balancingPoints;
  }

  public QuiescenceDetector quiescence() {
    return quiescence;
  }

  public Capture capture() {
    return capture;
  }

  public Probe probe() {
    return probe;
  }

  public Multicasts multicasts() {
    return multicasts;
  }
}
