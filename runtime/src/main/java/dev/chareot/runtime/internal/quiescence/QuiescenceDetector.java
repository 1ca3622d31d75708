package dev.chareot.runtime.internal.quiescence;

import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.TypeTag;
import dev.chareot.runtime.internal.messaging.BoundCall;
import dev.chareot.runtime.internal.messaging.Callbacks;
import dev.chareot.runtime.internal.messaging.Envelope;
import dev.chareot.runtime.internal.messaging.Payload;
import dev.chareot.runtime.internal.messaging.ProgramSend;
import dev.chareot.runtime.internal.run.ProgramPort;
import dev.chareot.runtime.internal.run.Question;
import dev.chareot.runtime.internal.run.Run;
import dev.chareot.runtime.internal.worker.Worker;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Detects quiescence by waves of counts.
 *
 * <p>The root probes every worker, and each answers once it is idle, with how many envelopes it has
 * sent and received. One wave whose totals agree proves nothing, since the answers are given at
 * different times. Two in a row with the same totals do: no worker can have woken between them.
 * Waves run only while someone is waiting for quiescence, or when a blocked program asks for a
 * check.
 */
public final class QuiescenceDetector {
  private final Worker worker;
  private boolean probed;

  // The rest is used only on the root.
  private final List<BoundCall<?>> calls = new ArrayList<>();
  private final List<Question<Boolean>> programWaits = new ArrayList<>();
  private @Nullable Runnable lull;
  private int answersDue;
  private Counts wave = Counts.NONE;
  private @Nullable Counts previous;

  /**
   * Who waits for quiescence, for a checkpoint.
   *
   * @param programWaits empty except in a checkpoint of version 1
   */
  @TypeTag("chareot.quiescence-state")
  public record Saved(
      @MemberTag(1) List<BoundCall<?>> calls, @MemberTag(2) List<Question<Boolean>> programWaits) {}

  private record Counts(long sent, long received, long sentByProgram, boolean undelivered)
      implements Uncounted {
    static final Counts NONE = new Counts(0, 0, 0, false);

    Counts plus(Counts other) {
      return new Counts(
          sent + other.sent,
          received + other.received,
          sentByProgram + other.sentByProgram,
          undelivered || other.undelivered);
    }

    @Override
    public void openAt(Worker root) {
      root.quiescence().collect(this);
    }

    boolean agree() {
      return sent + sentByProgram == received;
    }
  }

  /** The detector's own envelopes, which must not count as activity. */
  private interface Uncounted extends Envelope {
    @Override
    default boolean counted() {
      return false;
    }
  }

  private record Wave() implements Uncounted {
    @Override
    public void openAt(Worker worker) {
      worker.quiescence().probed = true;
    }
  }

  private record ChareWaits(BoundCall<?> call) implements Envelope {
    @Override
    public void openAt(Worker root) {
      root.quiescence().calls.add(call);
      root.quiescence().startWave();
    }
  }

  /** From a program that has been blocked for a while, or from a timer. */
  public record Nudge() implements Uncounted {
    @Override
    public void openAt(Worker root) {
      root.balancingPoints().checkDeadline();
      root.quiescence().startWave();
    }
  }

  /** From a program that waits for quiescence. */
  public record ProgramWaits(Question<Boolean> quiet) implements ProgramSend {
    @Override
    public String kind() {
      return "waits for quiescence";
    }

    @Override
    public Object content() {
      return quiet;
    }

    @Override
    public void openAt(Worker root) {
      root.quiescence().programWaits.add(quiet);
      root.quiescence().startWave();
    }
  }

  public QuiescenceDetector(Worker worker) {
    this.worker = worker;
  }

  public void sendAtQuiescence(Runnable send) {
    worker.send(Run.ROOT, new ChareWaits(Callbacks.callMadeBy(send)));
  }

  /**
   * On the root: waits for the quiet that comes while chares are held at a point, which nobody else
   * then takes for quiescence. The action finds the program frozen. Null ends the wait.
   */
  public void awaitLull(@Nullable Runnable next) {
    lull = next;
    startWave();
  }

  /** The live state, to be serialized at once. */
  public Saved save() {
    return new Saved(calls, List.of());
  }

  /**
   * The program's unanswered waits. A checkpoint counts them as not yet sent, because a run with
   * more steps may have more values to take before it waits.
   */
  public List<ProgramWaits> programWaits() {
    return programWaits.stream().map(ProgramWaits::new).toList();
  }

  public void restore(Saved saved) {
    calls.addAll(saved.calls());
    programWaits.addAll(saved.programWaits());
    startWave();
  }

  /** Called when the worker is idle, with its counts of envelopes. */
  public void answerProbe(long sent, long received) {
    if (probed) {
      probed = false;
      boolean undelivered =
          worker.router().holdsMessages() || worker.population().holdsInsertions();
      worker.send(Run.ROOT, new Counts(sent, received, 0, undelivered));
    }
  }

  private void startWave() {
    if (answersDue == 0) {
      answersDue = worker.run().workers();
      wave = new Counts(0, 0, worker.run().port().sent(), false);
      worker.sendToAll(new Wave());
    }
  }

  private void collect(Counts counts) {
    wave = wave.plus(counts);
    if (--answersDue > 0) {
      return;
    }
    // The waves say nothing of what the program has sent since they began.
    boolean current = wave.sentByProgram() == worker.run().port().sent();
    boolean quiescent = current && wave.agree() && wave.equals(previous);
    boolean promising = wave.agree() && previous == null;
    boolean sendHeld = worker.run().lastStepGate().isHolding();
    boolean awaited = lull != null || sendHeld || !calls.isEmpty() || !programWaits.isEmpty();
    previous = !quiescent && (promising || awaited) ? wave : null;
    if (quiescent && lull != null) {
      onLull(lull);
    } else if (quiescent && sendHeld) {
      worker.run().lastStepGate().letOneThrough();
      startWave();
    } else if (quiescent) {
      onQuiescence();
    } else if (promising || awaited) {
      startWave();
    }
  }

  private void onLull(Runnable waiting) {
    if (worker.run().port().dispatch().freezeAt(wave.sentByProgram())) {
      lull = null;
      waiting.run();
    }
    startWave();
  }

  private void onQuiescence() {
    ProgramPort port = worker.run().port();
    boolean programDone = port.stuckSince(wave.sentByProgram());
    if (port.cancelled()) {
      calls.clear();
    } else if (wave.undelivered()) {
      // A program that is still running may yet insert what the messages wait for.
      if (programDone) {
        StallReport.failRun(worker, "the run is quiescent, but not everything was delivered");
      }
      return;
    }
    if (!calls.isEmpty()) {
      calls.forEach(BoundCall::send);
      calls.clear();
      startWave();
    } else if (!programWaits.isEmpty()) {
      programWaits.forEach(quiet -> quiet.deliver(true, Payload.NOT_COUNTED));
      programWaits.clear();
    } else if (programDone) {
      StallReport.failRun(worker, "the run has stalled: the program waits, and no chare has work");
    }
  }
}
