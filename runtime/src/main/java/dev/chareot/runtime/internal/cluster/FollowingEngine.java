package dev.chareot.runtime.internal.cluster;

import dev.chareot.machine.Machine;
import dev.chareot.runtime.RunFailedException;
import dev.chareot.runtime.RunObserver;
import dev.chareot.runtime.internal.assembly.Engine;
import dev.chareot.runtime.internal.model.AbortException;
import dev.chareot.runtime.internal.model.FreeHeap;
import dev.chareot.runtime.internal.network.Peer;
import dev.chareot.runtime.observation.ClusterLayout;
import dev.chareot.runtime.observation.Detail;
import dev.chareot.runtime.observation.Reading;
import dev.chareot.runtime.observation.TraceEvent;
import dev.chareot.runtime.observation.WorkerSample;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;

/** The engine of one attempt in a follower. */
final class FollowingEngine extends ClusterEngine {
  private final Peer leader;
  private final ForwardingObserver observer;

  /**
   * The leader's messages for the program's thread, which may run the program's code and may wait.
   */
  private final Queue<ControlMessage> orders = new ConcurrentLinkedQueue<>();

  private int setupValues;
  private volatile boolean ended;
  private boolean ready;

  FollowingEngine(
      Engine local, AttemptChannel channel, List<Peer> jvms, Detail detail, boolean timelines) {
    super(local, channel, jvms);
    this.leader = jvms.get(0);
    this.observer = new ForwardingObserver(detail, timelines);
  }

  RunObserver observer() {
    return observer;
  }

  /**
   * Reports the setup to the leader, and then parks the program's thread until the attempt is over,
   * so that what it has set up stays open.
   */
  @Override
  public void shareDefinitions() {
    if (!ready) {
      boolean waitsToJoin = links.numberOf(channel.network().self()) < 0;
      channel.tell(
          leader,
          new ControlMessage.SetupDigests(
              run().readOnlyValues().digests(),
              run().firstChares().takeDigests(),
              waitsToJoin ? FreeHeap.forUpTo(Long.MAX_VALUE) : FreeHeap.atLeast()));
      ready = true;
      reportReady();
    }
    while (true) {
      obey(nextOrder());
      reportReady();
    }
  }

  /** Waits for an order, or throws at the attempt's end. */
  private ControlMessage nextOrder() {
    while (!pauseUntil(
        () -> ended || run().program().failed() || !orders.isEmpty())) { // The workers do the work.
    }
    if (ended) {
      run().program().fail(new RunFailedException("the run is over", null));
    }
    run().program().rethrowFailure();
    return orders.remove();
  }

  private void obey(ControlMessage order) {
    try {
      if (order instanceof ControlMessage.Define define) {
        define.definitions().addTo(run());
      } else if (order instanceof ControlMessage.Regroup regroup) {
        replaceWorkers(regroup);
      }
    } catch (RuntimeException thrown) {
      // The program must not be able to catch this and go on.
      String cause =
          thrown instanceof AbortException ? thrown.getMessage() : RemoteFailure.describe(thrown);
      run()
          .program()
          .fail(
              new RunFailedException(
                  name(channel.network().self()) + " cannot follow the leader: " + cause, thrown));
      run().program().rethrowFailure();
    }
  }

  private void replaceWorkers(ControlMessage.Regroup order) {
    run().closeWorkers();
    links = new PeerConnections(channel, order.linkEpoch(), order.jvms());
    Machine machine = Machine.local(order.attempt().roster().processors());
    run()
        .follow(
            run().configuration().forAttempt(machine, ClusterLayout.NONE, null),
            order.attempt(),
            order.step());
    run().startWorkers();
  }

  @Override
  public <T> T fromLeader(Class<T> type, Callable<T> source) {
    channel.tell(leader, new ControlMessage.WantSetupValue(setupValues++));
    byte[] value = ((ControlMessage.SetupValue) nextOrder()).value();
    if (Arrays.equals(value, SetupValues.NONE)) {
      throw new AbortException(
          "it asks the leader for a value that the leader's setup did not work out");
    }
    run().types().declared().problemsOf(type, "");
    return type.cast(run().newWireCodec().read(value, Object.class));
  }

  private void reportReady() {
    channel.tell(leader, new ControlMessage.Ready(run().setup().outline()));
  }

  @Override
  void onControl(Peer from, ControlMessage control) {
    if (control instanceof ControlMessage.DetailChanged watch) {
      observer.detail = watch.detail();
    } else {
      orders.add(control);
      wakeProgram();
    }
  }

  /** Ends the attempt, because the leader has ended it or is lost. */
  void end() {
    ended = true;
    wakeProgram();
  }

  /**
   * Tells the leader that this JVM's part has ended, and also why, unless the leader asked for it.
   */
  void report(Throwable thrown) {
    if (!ended) {
      Throwable failure = ready ? run().program().failure() : thrown;
      RemoteFailure cause =
          failure.getCause() == null ? null : RemoteFailure.of(failure.getCause());
      channel.tell(
          leader, new ControlMessage.Failed(RemoteFailure.describe(failure), cause, !ready));
    }
    channel.tell(leader, new ControlMessage.AttemptEnded());
  }

  /** Passes what this JVM's workers see on to the leader's observer. */
  private final class ForwardingObserver implements RunObserver {
    private final boolean timelines;
    private volatile Detail detail;

    ForwardingObserver(Detail detail, boolean timelines) {
      this.detail = detail;
      this.timelines = timelines;
    }

    @Override
    public Detail detail() {
      return detail;
    }

    @Override
    public boolean wantsTimelines() {
      return timelines;
    }

    @Override
    public void sampled(WorkerSample sample) {
      channel.tell(leader, new ControlMessage.Sampled(sample));
    }

    @Override
    public void published(Reading reading) {
      channel.tell(leader, new ControlMessage.Published(reading));
    }

    @Override
    public void traced(List<TraceEvent> events) {
      channel.tell(leader, new ControlMessage.Traced(new ArrayList<>(events)));
    }
  }
}
