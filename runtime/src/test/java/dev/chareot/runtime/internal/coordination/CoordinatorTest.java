package dev.chareot.runtime.internal.coordination;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chareot.machine.Machine;
import dev.chareot.runtime.internal.model.CheckpointSchedule;
import dev.chareot.runtime.internal.model.Roster;
import dev.chareot.runtime.internal.model.RunAttempt;
import dev.chareot.runtime.internal.model.RunPlan;
import dev.chareot.runtime.internal.transport.AsyncQuery;
import dev.chareot.runtime.internal.transport.CombiningQuery;
import dev.chareot.runtime.internal.transport.Envelope;
import dev.chareot.runtime.internal.transport.Mailbox;
import dev.chareot.runtime.internal.transport.Transport;
import dev.chareot.runtime.internal.transport.Tree;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * Drives the state machine alone, with one chare that is only a count and participants that only
 * take notes.
 */
class CoordinatorTest {
  private static final int PERIOD = 10;

  private final List<String> events = new ArrayList<>();
  private final Roster roster = Roster.of(List.of(1), Machine.local(1), 0);
  private final Mailbox mailbox = new Mailbox(0, roster, new NoTransport());
  private final RunPlan plan =
      new RunPlan(
          new RunAttempt(
              0, null, roster, null, 0, PERIOD, new CheckpointSchedule(0, false, false), 0));
  private final BarrierRoot barrier = new BarrierRoot(new RecordingTree(), plan, step -> {});

  @Test
  void participantsActInTheOrderOfTheirStatesAndPlanInTheReverse() {
    Coordinator coordinator =
        started(new Participant(RunState.CHECKPOINTING), new Participant(RunState.MEASURING));

    reach(coordinator, 10);

    assertThat(events)
        .containsExactly(
            "plan CHECKPOINTING",
            "plan MEASURING",
            "act MEASURING at 10",
            "act CHECKPOINTING at 10",
            "release 10");
    assertThat(coordinator.state()).isEqualTo(RunState.RUNNING);
  }

  @Test
  void theCharesAreHeldUntilAParticipantsFutureCompletes() {
    Participant slow = new Participant(RunState.BALANCING);
    slow.outcome = new CompletableFuture<>();
    Coordinator coordinator = started(slow);

    reach(coordinator, 10);
    assertThat(coordinator.state()).isEqualTo(RunState.BALANCING);
    assertThat(events).doesNotContain("release 10");

    slow.outcome.complete(true);
    drain();
    assertThat(events).endsWith("release 10");
  }

  @Test
  void barriersThatNobodyNeedsArePassedWithoutAStop() {
    Participant rare = new Participant(RunState.BALANCING);
    Coordinator coordinator = started(rare);
    rare.stride = 30;

    reach(coordinator, 10);
    events.clear();

    IntStream.of(20, 30, 40).forEach(step -> reach(coordinator, step));

    assertThat(events).containsExactly("plan BALANCING", "act BALANCING at 40", "release 69");
  }

  @Test
  void aStopIsPostponedWhileTheCharesRunUnlessAParticipantWaitsForIt() {
    Participant sliding = new Participant(RunState.BALANCING);
    Participant other = new Participant(RunState.CHECKPOINTING);
    sliding.stride = 20;
    sliding.slides = true;
    other.stride = 1_000;
    Coordinator coordinator = started(sliding, other);
    reach(coordinator, 10);
    events.clear();

    reach(coordinator, 20);
    other.wantsStop = true;
    IntStream.of(30, 40).forEach(step -> reach(coordinator, step));

    assertThat(events)
        .startsWith("release 39", "plan CHECKPOINTING")
        .contains("act CHECKPOINTING at 40");
  }

  @Test
  void aFinishThatComesDuringABarrierWaitsForItsEnd() {
    Participant slow = new Participant(RunState.CHECKPOINTING);
    slow.outcome = new CompletableFuture<>();
    Coordinator coordinator = started(slow);
    reach(coordinator, 10);

    coordinator.finish(() -> events.add("finish"));
    assertThat(events).doesNotContain("finish");

    slow.outcome.complete(true);
    drain();
    assertThat(events).endsWith("release 10", "finish");
    assertThat(coordinator.state()).isEqualTo(RunState.FINISHING);
  }

  @Test
  void aParticipantsFailureReachesTheWorkersLoop() {
    Participant failing = new Participant(RunState.BALANCING);
    failing.outcome = CompletableFuture.failedFuture(new IllegalStateException("no plan"));
    Coordinator coordinator = started(failing);

    assertThatThrownBy(() -> reach(coordinator, 10)).hasRootCauseMessage("no plan");
  }

  @Test
  void aBarrierNeverGoesBackAndAFinishedRunNeverGoesOn() {
    assertThat(RunState.CHECKPOINTING.canEnter(RunState.BALANCING)).isFalse();
    assertThat(RunState.BALANCING.canEnter(RunState.FINISHING)).isFalse();
    assertThat(RunState.STARTING.canEnter(RunState.MEASURING)).isFalse();
    assertThat(RunState.values()).noneMatch(RunState.FINISHING::canEnter);
  }

  private Coordinator started(BarrierParticipant... participants) {
    Coordinator coordinator =
        new Coordinator(
            mailbox,
            barrier,
            plan,
            1,
            List.of(participants),
            new Coordinator.Listener() {
              @Override
              public void started() {}

              @Override
              public void released(int step) {}
            });
    mailbox.register(Coordinator.class, coordinator);
    // Taking away a weight of -1 adds one member to every barrier.
    barrier.withdraw(0, -1);
    coordinator.start();
    return coordinator;
  }

  private void reach(Coordinator coordinator, int step) {
    barrier.arrive(step / PERIOD - 1, 1);
    coordinator.stopIfReady();
    drain();
  }

  private void drain() {
    while (mailbox.openArrivals()) {
      // Each participant's future comes back as an envelope.
    }
  }

  private final class Participant implements BarrierParticipant {
    private final RunState state;
    private int stride = 1;
    private int lastPassed;
    private boolean slides;
    private boolean wantsStop;
    private CompletableFuture<Boolean> outcome = CompletableFuture.completedFuture(true);

    Participant(RunState state) {
      this.state = state;
    }

    @Override
    public RunState state() {
      return state;
    }

    @Override
    public int nextStopAfter(int step) {
      return Math.max(step, lastPassed) + stride;
    }

    @Override
    public void barrierPassed(int step, Runnable stopPostponed) {
      if (slides) {
        lastPassed = step;
        stopPostponed.run();
      }
    }

    @Override
    public boolean wantsStop() {
      return wantsStop;
    }

    @Override
    public void plan(BarrierAgenda agenda) {
      events.add("plan " + state);
      agenda.add(state);
    }

    @Override
    public CompletableFuture<?> act(BarrierAgenda agenda) {
      events.add("act " + state + " at " + agenda.step());
      return outcome;
    }
  }

  private final class RecordingTree implements Tree {
    @Override
    public boolean isRoot() {
      return true;
    }

    @Override
    public void sendToRoot(Envelope<?> envelope) {
      throw new AssertionError("the coordinator is the root");
    }

    @Override
    public void broadcast(Envelope<?> envelope) {
      events.add("release " + ((StepBarrier.Release) envelope).step());
    }

    @Override
    public <T> void reduce(CombiningQuery<?, T> query, Consumer<T> then) {
      throw new AssertionError("only participants ask the workers");
    }

    @Override
    public <T> void gather(AsyncQuery<?, T> query, Consumer<List<T>> then) {
      throw new AssertionError("only participants ask the workers");
    }

    @Override
    public <T> void scatterGather(
        IntFunction<? extends AsyncQuery<?, T>> queries, Consumer<List<T>> then) {
      throw new AssertionError("only participants ask the workers");
    }
  }

  private static final class NoTransport implements Transport {
    @Override
    public void send(int worker, List<Envelope<?>> batch) {
      throw new AssertionError("there is one worker");
    }

    @Override
    public List<Envelope<?>> poll(int worker) {
      return null;
    }
  }
}
