package dev.chareot.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class EmbeddingTest {
  private static final int CHARES = 8;

  @Test
  void oneRuntimeRunsSeveralProgramsEvenAfterAFailure() {
    Rig rig = Rig.real();
    try (Chareot chareot = Chareot.start(rig.settings())) {
      assertThat(chareot.run(EmbeddingTest::sum, "1").result()).isEqualTo(CHARES);
      assertThatThrownBy(() -> chareot.run(failing(rig))).hasMessage("given up");
      assertThat(chareot.run(EmbeddingTest::sum, "2").result()).isEqualTo(2 * CHARES);
    }
    assertThat(runtimeThreads()).isEmpty();
  }

  @Test
  void severalRuntimesRunAtOnceInOneJvm() {
    try (Chareot one = Chareot.start(new Settings().workers(2));
        Chareot other = Chareot.start(new Settings().workers(1))) {
      Program<Long> both = job -> sum(job) + other.run(EmbeddingTest::sum, "10").result();
      assertThat(one.run(both, "1").result()).isEqualTo(11 * CHARES);
    }
    assertThat(runtimeThreads()).isEmpty();
  }

  @Test
  void aRuntimeClosedAsItStartsLeavesNoThread() {
    for (int i = 0; i < 10; i++) {
      Chareot.start().close();
      assertThat(runtimeThreads()).isEmpty();
    }
  }

  @Test
  void closingARuntimeEndsARunThatIsUnderWay() {
    Rig rig = Rig.real();
    Chareot chareot = Chareot.start(rig.settings());
    Thread closer = new Thread(chareot::close);
    assertThatThrownBy(
            () ->
                chareot.run(
                    rig.programOf(
                        job -> {
                          rig.tell(
                              rig.puppets(1).at(0),
                              me -> {
                                closer.start();
                                rig.keepBusy(me);
                              });
                        })))
        .isInstanceOf(RunFailedException.class)
        .hasMessage("the runtime was closed");
    await().until(() -> !closer.isAlive());
    assertThat(runtimeThreads()).isEmpty();
  }

  @OnBothEngines
  void interruptingTheProgramEndsARunThatWouldNeverEnd(Rig rig) {
    Thread program = Thread.currentThread();
    rig.assertFails(
            job ->
                rig.tell(
                    rig.puppets(1).at(0),
                    me -> {
                      program.interrupt();
                      rig.keepBusy(me);
                    }))
        .hasMessageStartingWith("the run was interrupted");
    assertThat(Thread.interrupted()).isTrue();
    assertThat(runtimeThreads()).isEmpty();
  }

  @OnBothEngines
  void anInterruptOrClosingEndsAProgramThatIsNeverIdle(Rig rig) {
    assertEndedBy(rig, chareot -> Thread.currentThread().interrupt(), "the run was interrupted");
    assertThat(Thread.interrupted()).isTrue();
    assertEndedBy(rig, Chareot::close, "the runtime was closed");
  }

  /** The program's channel is never empty, so it never waits. */
  private static void assertEndedBy(Rig rig, Consumer<Chareot> ending, String message) {
    try (Chareot chareot = Chareot.start(rig.settings())) {
      Program<Boolean> program =
          job -> {
            Channel<Integer> values = job.channel();
            values.send(1);
            job.awaitQuiescence();
            ending.accept(chareot);
            values.take();
            throw new AssertionError("the program went on");
          };
      assertThatThrownBy(() -> chareot.run(program)).hasMessageStartingWith(message);
    }
  }

  @Test
  void anInterruptEndsAProgramThatOnlyPollsAFuture() {
    Rig rig = Rig.real();
    rig.assertFails(
            job -> {
              CompletableFuture<Object> answer =
                  job.ask(never -> rig.tell(rig.puppets(1).at(0), rig::keepBusy));
              Thread.currentThread().interrupt();
              while (!answer.isDone()) {
                Thread.onSpinWait();
              }
            })
        .hasMessage("the run was interrupted");
    assertThat(Thread.interrupted()).isTrue();
  }

  @OnBothEngines
  void aClosedRuntimeRefusesToRun(Rig rig) {
    Chareot chareot = Chareot.start(rig.settings());
    chareot.close();
    chareot.close();
    assertThatThrownBy(() -> chareot.run(job -> 1)).hasMessage("the runtime is closed");
  }

  @OnBothEngines
  void aProgramsOwnExceptionsPassThroughOrAreWrapped(Rig rig) {
    assertThatThrownBy(
            () ->
                rig.run(
                    job -> {
                      throw new BadInputException("no such input");
                    }))
        .isInstanceOf(BadInputException.class);
    rig.assertFails(
            job -> {
              throw new IOException("disk full");
            })
        .hasCauseInstanceOf(IOException.class);
  }

  private static Program<Boolean> failing(Rig rig) {
    return rig.programOf(job -> rig.tell(rig.puppets(CHARES).all(), me -> me.abort("given up")));
  }

  private static long sum(Job job) {
    long each = Long.parseLong(job.arguments().get(0));
    Channel<Long> sum = job.channel();
    job.createArray(
        Performer.class,
        Shape.of(CHARES),
        i -> new Puppet(job.readOnly(me -> me.contribute(Reducers.SUM_LONG, each, sum))));
    return sum.take();
  }

  private static List<String> runtimeThreads() {
    return Thread.getAllStackTraces().keySet().stream()
        .map(Thread::getName)
        .filter(name -> name.startsWith("chareot"))
        .toList();
  }
}
