package dev.chareot.runtime.internal.cluster;

import static java.util.Objects.requireNonNull;

import dev.chareot.runtime.RunFailedException;
import dev.chareot.runtime.internal.assembly.Engine;
import dev.chareot.runtime.internal.assembly.RunContext;
import dev.chareot.runtime.internal.assembly.Worker;
import dev.chareot.runtime.internal.model.AbortException;
import dev.chareot.runtime.internal.network.Peer;
import dev.chareot.runtime.internal.storage.ShardStore;
import dev.chareot.runtime.internal.transport.Envelope;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Drives this JVM's workers, and joins them to those of the attempt's other JVMs. */
abstract class ClusterEngine implements Engine {
  final AttemptChannel channel;

  /** The connections of the latest roster, whose workers may have yet to start. */
  volatile PeerConnections links;

  private final Engine local;
  private final long clockOffsetNanos;
  private volatile Wiring wiring;
  private volatile @Nullable RunContext run;

  /** The mailbox of each of this JVM's workers, and null for any other. */
  private record Wiring(PeerConnections links, @Nullable RemoteMailbox[] mailboxes) {
    @Nullable RemoteMailbox of(int worker) {
      return mailboxes[worker];
    }
  }

  ClusterEngine(Engine local, AttemptChannel channel, List<Peer> jvms) {
    this.local = local;
    this.channel = channel;
    this.links = new PeerConnections(channel, channel.epoch(), jvms);
    this.wiring = new Wiring(links, new RemoteMailbox[0]);
    this.clockOffsetNanos = channel.network().leaderClockOffsetNanos();
  }

  /** Handles a control message of this attempt. It is called on a network thread. */
  abstract void onControl(Peer from, ControlMessage control);

  @Override
  public void begin(RunContext attempt) {
    local.begin(attempt);
    run = attempt;
  }

  @Override
  public final void start(List<Worker> workers) {
    @Nullable RemoteMailbox[] mailboxes =
        new RemoteMailbox[workers.isEmpty() ? 0 : workers.get(0).run().roster().workers()];
    workers.forEach(worker -> mailboxes[worker.id()] = new RemoteMailbox(worker, links));
    wiring = new Wiring(links, mailboxes);
    local.start(workers);
  }

  final boolean hasBegun() {
    return run != null;
  }

  final RunContext run() {
    return requireNonNull(run);
  }

  /**
   * Handles a frame, or drops it if it belongs to another attempt or roster. It is called on a
   * network thread.
   */
  final void receive(Peer from, byte[] frame, @Nullable ControlMessage control) {
    if (!hasBegun()) {
      return;
    }
    Wiring current = wiring;
    int jvm = current.links().numberOf(from);
    int epoch = FrameCodec.epochOf(frame);
    try {
      if (control instanceof ControlMessage.Credit credit) {
        if (jvm >= 0 && credit.linkEpoch() == current.links().epoch()) {
          current.links().credited(jvm, credit.bytes());
        }
      } else if (control != null) {
        if (epoch == channel.epoch()) {
          onControl(from, control);
        }
      } else if (jvm >= 0 && epoch == current.links().epoch()) {
        arrive(current, jvm, frame);
      }
    } catch (RuntimeException thrown) {
      String cause = thrown instanceof AbortException ? thrown.getMessage() : thrown.toString();
      run()
          .program()
          .fail(
              new RunFailedException(
                  "a message from " + name(from) + " was refused: " + cause, null));
    }
  }

  private void arrive(Wiring current, int jvm, byte[] frame) {
    int worker = FrameCodec.numberOf(frame);
    requireNonNull(current.of(worker)).arrive(jvm, frame);
    local.send(worker, List.of());
  }

  final String name(Peer jvm) {
    int number = links.numberOf(jvm);
    return number < 0 ? "the JVM at " + jvm : "JVM " + number + " (" + jvm + ")";
  }

  /**
   * Sends a batch to a worker of any JVM. Only workers send to other JVMs; the program's envelopes
   * go by way of the root.
   */
  @Override
  public final void send(int worker, List<Envelope<?>> batch) {
    Wiring current = wiring;
    if (current.of(worker) != null) {
      local.send(worker, batch);
    } else {
      requireNonNull(current.of(Worker.currentId().orElseThrow())).send(worker, batch);
    }
  }

  /**
   * Polls the batches from other JVMs first. Each of those is followed by an empty local batch,
   * which wakes its worker.
   */
  @Override
  public final @Nullable List<Envelope<?>> poll(int worker) {
    List<Envelope<?>> batch = requireNonNull(wiring.of(worker)).poll();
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
  public boolean pauseUntil(BooleanSupplier condition) {
    return local.pauseUntil(condition);
  }

  @Override
  public final void wakeProgram() {
    local.wakeProgram();
  }

  @Override
  public final CompletableFuture<?> runAside(Runnable task) {
    return local.runAside(task);
  }

  @Override
  public final ShardStore storeOf(int jvm) {
    return local.storeOf(jvm);
  }

  @Override
  public final void stopWorkers() {
    local.stopWorkers();
  }

  @Override
  public void stop() {
    local.stop();
  }
}
