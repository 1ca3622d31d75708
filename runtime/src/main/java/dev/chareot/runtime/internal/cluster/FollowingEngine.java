package dev.chareot.runtime.internal.cluster;

import dev.chareot.runtime.RunFailedException;
import dev.chareot.runtime.RunObserver;
import dev.chareot.runtime.internal.assembly.Engine;
import dev.chareot.runtime.internal.model.Roster;
import dev.chareot.runtime.observation.Detail;
import dev.chareot.runtime.observation.Reading;
import dev.chareot.runtime.observation.TraceEvent;
import dev.chareot.runtime.observation.WorkerSample;
import java.util.ArrayList;
import java.util.List;

/** The engine of one attempt in a follower. */
final class FollowingEngine extends ClusterEngine {
  private static final int LEADER = 0;

  private final ForwardingObserver observer;
  private volatile boolean ended;
  private boolean ready;

  FollowingEngine(
      Engine local, Roster roster, PeerConnections links, Detail detail, boolean timelines) {
    super(local, roster, links);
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
      links.tell(
          LEADER,
          new ControlMessage.SetupDigests(
              run().readOnlyValues().digests(), run().replicas().digests()));
      ready = true;
      reportReady();
    }
    while (!pauseUntil(() -> ended || run().program().failed())) {
      // The workers do the work.
    }
    run().program().fail(new RunFailedException("the run is over", null));
    run().program().rethrowFailure();
  }

  private void reportReady() {
    links.tell(LEADER, new ControlMessage.Ready(run().setup().outline()));
  }

  @Override
  void onControl(int jvm, ControlMessage control) {
    if (control instanceof ControlMessage.Define define) {
      define.definitions().addTo(run());
      reportReady();
    } else if (control instanceof ControlMessage.DetailChanged watch) {
      observer.detail = watch.detail();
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
      links.tell(LEADER, new ControlMessage.Failed(RemoteFailure.describe(failure), cause, !ready));
    }
    links.tell(LEADER, new ControlMessage.AttemptEnded());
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
      links.tell(LEADER, new ControlMessage.Sampled(sample));
    }

    @Override
    public void published(Reading reading) {
      links.tell(LEADER, new ControlMessage.Published(reading));
    }

    @Override
    public void traced(List<TraceEvent> events) {
      links.tell(LEADER, new ControlMessage.Traced(new ArrayList<>(events)));
    }
  }
}
