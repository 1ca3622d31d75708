package dev.chareot.runtime.internal.program;

import dev.chareot.runtime.internal.invocation.Invocation;
import dev.chareot.runtime.internal.invocation.MessageSink;
import dev.chareot.runtime.internal.invocation.Payload;
import dev.chareot.runtime.internal.invocation.ProxyTarget;
import dev.chareot.runtime.internal.model.Roster;
import dev.chareot.runtime.internal.quiescence.ProgramActivity;
import dev.chareot.runtime.internal.replay.ReplayJournal;
import dev.chareot.runtime.internal.replay.SendDigests;
import dev.chareot.runtime.internal.transport.Envelope;
import dev.chareot.runtime.internal.transport.Mailbox;
import dev.chareot.runtime.internal.transport.Tree;
import java.util.List;

/**
 * Sends and counts the program's envelopes. A checkpoint falls between two sends. The later one
 * waits until the checkpoint is taken, and a restart drops the earlier ones, because their effects
 * are in the checkpoint. Any thread may send.
 */
public final class ProgramSender implements MessageSink, ProgramActivity {
  private final ProgramThread program;
  private final ProgramDriver driver;
  private final SetupHooks setup;
  private final ReplayJournal journal;
  private final LastStepGate lastStepGate;
  private final Roster roster;
  private volatile long sent;
  private volatile boolean frozen;

  public ProgramSender(
      ProgramThread program,
      ProgramDriver driver,
      SetupHooks setup,
      ReplayJournal journal,
      LastStepGate lastStepGate,
      Roster roster) {
    this.program = program;
    this.driver = driver;
    this.setup = setup;
    this.journal = journal;
    this.lastStepGate = lastStepGate;
    this.roster = roster;
  }

  @Override
  public void post(ProxyTarget target, Invocation invocation) {
    int home = target instanceof ProxyTarget.One one ? one.address().homeWorker() : Tree.ROOT;
    program.charge(invocation.bytes(), invocation.method());
    send(roster.together(home, Tree.ROOT) ? home : Tree.ROOT, new ProgramCall(target, invocation));
  }

  @Override
  public void postToProgram(Envelope<?> envelope, long bytes) {
    program.charge(bytes, "the program");
    send(Tree.ROOT, envelope);
  }

  /** Starts any collections that have not started yet, and then sends an envelope. */
  public void send(int worker, Envelope<?> envelope) {
    program.rethrowFailure();
    setup.startCollections();
    sendOrReplay(worker, envelope);
  }

  /** Sends an envelope or, if the program had sent it before its checkpoint, only counts it. */
  public void sendOrReplay(int worker, Envelope<?> envelope) {
    setup.sealValues();
    SendDigests.Sent digest = journal.digest(envelope);
    if (!journal.isReplaying()) {
      lastStepGate.pass();
      program.notePastCheckpoint();
      transmit(worker, envelope, () -> journal.countSend(digest));
      return;
    }
    if (envelope instanceof Payload payload) {
      program.release(payload.backlogBytes());
    }
    journal.countSend(digest);
    setup.sendDropped(envelope);
  }

  /** Sends the root an envelope of the runtime's own, which a later replay does not repeat. */
  public void sendUnjournaled(Envelope<?> envelope) {
    transmit(Tree.ROOT, envelope, () -> {});
  }

  private void transmit(int worker, Envelope<?> envelope, Runnable whenCounted) {
    setup.shareDefinitions();
    while (!count(whenCounted)) {
      driver.pauseUntil(() -> !frozen || program.failed());
      program.rethrowFailure();
    }
    if (roster.together(worker, Tree.ROOT)) {
      driver.send(worker, List.of(envelope));
    } else {
      driver.send(Tree.ROOT, List.of(new Mailbox.Forward(worker, envelope)));
    }
  }

  @SuppressWarnings("NonAtomicVolatileUpdate") // It is written only under the lock.
  private synchronized boolean count(Runnable whenCounted) {
    if (!frozen) {
      sent++;
      whenCounted.run();
    }
    return !frozen;
  }

  @Override
  public long sent() {
    return sent;
  }

  @Override
  public synchronized boolean freezeAt(long count) {
    frozen = sent == count;
    return frozen;
  }

  public void thaw() {
    frozen = false;
    driver.wakeProgram();
  }

  @Override
  public boolean stuckSince(long count) {
    return program.isBlocked() && sent == count;
  }

  @Override
  public boolean cancelled() {
    return program.cancelled();
  }

  @Override
  public boolean holdsSend() {
    return lastStepGate.isHolding();
  }

  @Override
  public void releaseHeldSend() {
    lastStepGate.letOneThrough();
  }
}
