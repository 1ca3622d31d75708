package dev.chareot.runtime.internal.cluster;

import static java.util.Objects.requireNonNull;

import dev.chareot.runtime.RunFailedException;
import dev.chareot.runtime.internal.assembly.Engine;
import dev.chareot.runtime.internal.assembly.RunContext;
import dev.chareot.runtime.internal.assembly.Worker;
import dev.chareot.runtime.internal.model.AbortException;
import dev.chareot.runtime.internal.model.Roster;
import dev.chareot.runtime.internal.network.Peer;
import dev.chareot.runtime.internal.transport.Envelope;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Drives this JVM's workers, and joins them to those of the attempt's other JVMs. */
abstract class ClusterEngine implements Engine {
  final PeerConnections links;
  private final Engine local;
  private final Roster roster;
  private final long clockOffsetNanos;
  private final @Nullable RemoteMailbox[] mailboxes;
  private volatile @Nullable RunContext run;

  ClusterEngine(Engine local, Roster roster, PeerConnections links) {
    this.local = local;
    this.roster = roster;
    this.links = links;
    this.clockOffsetNanos = links.clockOffsetNanos();
    this.mailboxes = new RemoteMailbox[roster.workers()];
  }

  /** Handles a control message from a JVM of this attempt. It is called on a network thread. */
  abstract void onControl(int jvm, ControlMessage control);

  @Override
  public void start(List<Worker> workers) {
    workers.forEach(worker -> mailboxes[worker.id()] = new RemoteMailbox(worker, links));
    local.start(workers);
    run = workers.get(0).run();
  }

  final boolean isStarted() {
    return run != null;
  }

  final RunContext run() {
    return requireNonNull(run);
  }

  /**
   * Handles a frame, or drops it if it belongs to another attempt. It is called on a network
   * thread.
   */
  final void receive(Peer from, byte[] frame, @Nullable ControlMessage control) {
    int jvm = links.jvms().indexOf(from);
    if (jvm < 0 || FrameCodec.epochOf(frame) != links.epoch() || !isStarted()) {
      return;
    }
    try {
      if (control == null) {
        int worker = FrameCodec.numberOf(frame);
        requireNonNull(mailboxes[worker]).arrive(jvm, frame);
        local.send(worker, List.of());
      } else if (control instanceof ControlMessage.Credit credit) {
        links.credited(jvm, credit.bytes());
      } else {
        onControl(jvm, control);
      }
    } catch (RuntimeException thrown) {
      String cause = thrown instanceof AbortException ? thrown.getMessage() : thrown.toString();
      run()
          .program()
          .fail(
              new RunFailedException(
                  "a message from " + name(jvm) + " was refused: " + cause, null));
    }
  }

  final String name(int jvm) {
    return "JVM " + jvm + " (" + links.jvms().get(jvm) + ")";
  }

  /**
   * Sends a batch to a worker of any JVM. Only workers send to other JVMs; the program's envelopes
   * go by way of the root.
   */
  @Override
  public final void send(int worker, List<Envelope<?>> batch) {
    if (roster.isLocal(worker)) {
      local.send(worker, batch);
    } else {
      requireNonNull(mailboxes[Worker.currentId().orElseThrow()]).send(worker, batch);
    }
  }

  /**
   * Polls the batches from other JVMs first. Each of those is followed by an empty local batch,
   * which wakes its worker.
   */
  @Override
  public final @Nullable List<Envelope<?>> poll(int worker) {
    List<Envelope<?>> batch = requireNonNull(mailboxes[worker]).poll();
    return batch != null ? batch : local.poll(worker);
  }

  @Override
  public final long nanoTime() {
    return local.nanoTime() + clockOffsetNanos;
  }

  @Override
  public final long clockOffsetNanos() {
    return clockOffsetNanos;
  }

  @Override
  public final LongUnaryOperator newLoadClock() {
    return local.newLoadClock();
  }

  @Override
  public final boolean pauseUntil(BooleanSupplier condition) {
    return local.pauseUntil(condition);
  }

  @Override
  public final void wakeProgram() {
    local.wakeProgram();
  }

  @Override
  public void stop() {
    local.stop();
  }
}
