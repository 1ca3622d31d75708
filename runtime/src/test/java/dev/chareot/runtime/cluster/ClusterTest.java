package dev.chareot.runtime.cluster;

import static dev.chareot.runtime.cluster.Witness.harvestAfter;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.awaitility.Awaitility.await;

import dev.chareot.machine.Machine;
import dev.chareot.runtime.BadInputException;
import dev.chareot.runtime.Callback;
import dev.chareot.runtime.Chare;
import dev.chareot.runtime.ChareArray;
import dev.chareot.runtime.Chareot;
import dev.chareot.runtime.Program;
import dev.chareot.runtime.ReadOnly;
import dev.chareot.runtime.RunReport;
import dev.chareot.runtime.Settings;
import dev.chareot.runtime.Shape;
import dev.chareot.runtime.observation.Detail;
import dev.chareot.runtime.observation.Reading;
import dev.chareot.runtime.observation.TraceEvent;
import dev.chareot.runtime.observation.WorkerSample;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.DoubleAdder;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** Three runtimes in this JVM, joined over loopback as if each had its own. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ClusterTest {
  private static final long BACKLOG_BYTES = 48 << 20;

  private final Map<String, Program<?>> programs = new ConcurrentHashMap<>();
  private final Set<Integer> sampledWorkers = ConcurrentHashMap.newKeySet();
  private final Set<Integer> tracedWorkers = ConcurrentHashMap.newKeySet();
  private final DoubleAdder fruit = new DoubleAdder();
  private final List<CompletableFuture<Void>> followers = new ArrayList<>();
  private volatile Detail detail = Detail.PROGRESS;
  private Chareot leader;

  @BeforeAll
  void form() {
    Witness witness =
        new Witness() {
          @Override
          public Detail detail() {
            return detail;
          }

          @Override
          public void sampled(WorkerSample sample) {
            if (sample.toOtherJvms().bytes() > 0) {
              sampledWorkers.add(sample.worker());
            }
          }

          @Override
          public void published(Reading reading) {
            fruit.add(reading.value());
          }

          @Override
          public void traced(List<TraceEvent> events) {
            events.stream()
                .filter(TraceEvent.Call.class::isInstance)
                .forEach(call -> tracedWorkers.add(((TraceEvent.Call) call).worker()));
          }
        };
    leader =
        Chareot.start(
            witness
                .settings
                .workers(1)
                .jvms(3)
                .machine(Machine.parse("torus:3", 1))
                .maxBacklogBytes(BACKLOG_BYTES));
    InetSocketAddress address = leader.address();
    for (int follower = 0; follower < 2; follower++) {
      Chareot runtime = Chareot.start(new Settings().workers(1).maxBacklogBytes(BACKLOG_BYTES));
      followers.add(Joiner.serve(runtime, address, programs::get));
    }
  }

  @AfterAll
  void closingTheLeaderDismissesTheOthers() {
    leader.close();
    await().until(() -> followers.stream().allMatch(CompletableFuture::isDone));
    followers.forEach(CompletableFuture::join);
  }

  private <R> RunReport<R> run(Program<R> program) {
    programs.put(program.getClass().getName(), program);
    return leader.run(program);
  }

  @Test
  void aProgramGivesItsOwnResultAndTheObserverSeesEveryJvm() {
    detail = Detail.CALLS;
    RunReport<Orchard.Harvest> report = run(new Orchard());
    detail = Detail.PROGRESS;
    assertThat(report.result()).isEqualTo(harvestAfter(Orchard.STEPS));
    assertThat(report.jvms()).isEqualTo(3);
    assertThat(report.phases())
        .allMatch(phase -> phase.bytesBetweenJvms() > 0 && phase.prediction().isPresent());
    assertThat(sampledWorkers).containsExactlyInAnyOrder(0, 1, 2);
    assertThat(tracedWorkers).containsExactlyInAnyOrder(0, 1, 2);
    assertThat(fruit.sum()).isEqualTo(Orchard.TREES * Orchard.STEPS);
  }

  @Test
  void aChareFarLargerThanAFrameMigrates() {
    assertThat(run(new Heavyweight(20_000_000)).result())
        .isEqualTo(Heavyweight.checksumOf(20_000_000));
  }

  /** Left to pile up, the messages would pass the backlog limit and fail the run. */
  @Test
  void aFloodIsSlowedToItsReceiversPace() {
    assertThat(run(new Flood(600_000, false)).result()).isEqualTo(600_000L * 600_001 / 2);
  }

  @Test
  void twoThatFloodEachOtherDoNotWaitForEver() {
    assertThat(run(new Flood(150_000, true)).result()).isEqualTo(150_000L * 150_001);
  }

  interface Doomed {
    void fail(ReadOnly<?> unused, Callback<Long> never);
  }

  static final class DoomedChare extends Chare implements Doomed {
    @Override
    public void fail(ReadOnly<?> unused, Callback<Long> never) {
      throw new ArithmeticException("no luck");
    }
  }

  @Test
  void aChareThatThrowsInAnotherJvmIsReportedWithItsStack() {
    Program<Long> program =
        job -> {
          ReadOnly<Thread> unmovable = job.readOnly(Thread.currentThread());
          ChareArray<Doomed> chares =
              job.createArray(Doomed.class, Shape.of(3), index -> new DoomedChare());
          return job.<Long>ask(never -> chares.at(2).fail(unmovable, never)).join();
        };
    Throwable failure = catchThrowable(() -> run(program));
    assertThat(failure)
        .hasMessage("Doomed[2] failed in fail: java.lang.ArithmeticException: no luck");
    assertThat(failure.getCause().getStackTrace()[0].getClassName())
        .isEqualTo(DoomedChare.class.getName());
  }

  @Test
  void aLateReadOnlyValueThatCannotMoveIsExplained() {
    Program<Boolean> program =
        job -> {
          job.awaitQuiescence();
          job.readOnly(Thread.currentThread());
          return true;
        };
    assertThatThrownBy(() -> run(program))
        .hasMessageContainingAll("make this one earlier", "java.lang.Thread");
  }

  @Test
  void aJvmWhoseSetupFailsOrDiffersIsNamed() {
    Thread leading = Thread.currentThread();
    Program<Boolean> missingInput =
        job -> {
          if (!Thread.currentThread().equals(leading)) {
            throw new BadInputException("input.txt does not exist");
          }
          return true;
        };
    assertThatThrownBy(() -> run(missingInput))
        .hasMessageMatching("JVM 1 \\(.*\\) cannot take part: .*input.txt does not exist");
    Program<Boolean> unsteady =
        job ->
            job.createArray(
                    Doomed.class,
                    Shape.of(Thread.currentThread().equals(leading) ? 3 : 4),
                    index -> new DoomedChare())
                != null;
    assertThatThrownBy(() -> run(unsteady)).hasMessageContainingAll("Doomed 4", "Doomed 3");
  }
}
