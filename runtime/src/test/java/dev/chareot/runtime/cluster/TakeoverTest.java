package dev.chareot.runtime.cluster;

import static dev.chareot.runtime.cluster.Witness.harvestAfter;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.chareot.machine.Machine;
import dev.chareot.runtime.BadInputException;
import dev.chareot.runtime.Chareot;
import dev.chareot.runtime.Program;
import dev.chareot.runtime.RunReport;
import dev.chareot.runtime.Settings;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Standbys, played by runtimes in this JVM. A leader dies by saying that it is out of memory. */
class TakeoverTest {
  private static final int STEPS = 30;

  private static Settings settingsOf(Witness witness) {
    return witness
        .settings
        .workers(1)
        .listen(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
  }

  /** The future has the result, if the runtime has taken over, once that is closed. */
  private static CompletableFuture<Optional<Object>> standBy(
      Chareot runtime, InetSocketAddress leader, Program<?> program) {
    return CompletableFuture.supplyAsync(
        () -> {
          try (runtime) {
            return runtime.standBy(leader, name -> program).map(won -> won.finish().result());
          }
        },
        task -> new Thread(task, "standby").start());
  }

  @Test
  void twoStandbysTakeOverInTurnWithTheLeadersStepsAndCheckpointsInMemory() {
    List<Witness> witnesses = List.of(new Witness(), new Witness(), new Witness());
    witnesses.get(0).settings.steps(STEPS).checkpointEvery(4).jvms(3);
    List<Chareot> runtimes =
        witnesses.stream().map(witness -> Chareot.start(settingsOf(witness))).toList();
    AtomicInteger deaths = new AtomicInteger();
    IntFunction<Orchard> mortal =
        jvm ->
            new Orchard(
                yields -> {
                  if (yields == 10 * (deaths.get() + 1) && deaths.get() < 2) {
                    deaths.incrementAndGet();
                    runtimes.get(jvm).announceOutOfMemory(new OutOfMemoryError("as a test"));
                    throw new OutOfMemoryError("as a test");
                  }
                });
    try (Chareot leader = runtimes.get(0)) {
      List<CompletableFuture<Optional<Object>>> standbys =
          Stream.of(1, 2)
              .map(jvm -> standBy(runtimes.get(jvm), leader.address(), mortal.apply(jvm)))
              .toList();

      assertThatThrownBy(() -> leader.run(mortal.apply(0))).isInstanceOf(OutOfMemoryError.class);

      assertThat(standbys.stream().map(end -> end.exceptionally(died -> Optional.empty()).join()))
          .containsExactlyInAnyOrder(Optional.empty(), Optional.of(harvestAfter(STEPS)));
      assertThat(witnesses.stream().skip(1).map(witness -> witness.checkpoints.get(0)))
          .allMatch(step -> step >= 8);
      assertThat(witnesses.stream().flatMap(witness -> witness.lines().stream()))
          .containsOnlyOnce("grown");
    }
  }

  @Test
  void aStandbyIsNotNeededByRunsThatSucceedOrFailAndOneWithAnotherMachineIsRefused() {
    Witness witness = new Witness();
    Program<Orchard.Harvest> program =
        job -> {
          Orchard.Harvest harvest = new Orchard().run(job);
          if (!job.arguments().isEmpty()) {
            throw new IllegalStateException("no luck");
          }
          return harvest;
        };
    CompletableFuture<Optional<Object>> standby;
    try (Chareot leader = Chareot.start(settingsOf(witness).jvms(2).checkpointEvery(4))) {
      Settings other = settingsOf(new Witness()).machine(Machine.parse("torus:4", 1));
      CompletableFuture<?> unfit = standBy(Chareot.start(other), leader.address(), program);
      CompletableFuture<RunReport<Orchard.Harvest>> first =
          CompletableFuture.supplyAsync(
              () -> leader.run(program), task -> new Thread(task).start());
      assertThatThrownBy(unfit::join)
          .hasCauseInstanceOf(BadInputException.class)
          .hasMessageContaining("its machine is torus:4 with 4 processors");
      standby = standBy(Chareot.start(settingsOf(new Witness())), leader.address(), program);

      assertThat(first.join().result()).isEqualTo(harvestAfter(Orchard.STEPS));
      assertThatThrownBy(() -> leader.run(program, "fail")).hasMessage("no luck");
      assertThat(witness.lines()).containsExactly("planted", "grown", "planted", "grown");
    }
    assertThat(standby.join()).isEmpty();
  }

  @Test
  void aStandbyThatWouldOverwriteAFileOfTheProgramOnlyLendsItsWorkers(@TempDir Path folder) {
    Witness leaders = new Witness();
    Witness own =
        new Witness() {
          @Override
          public void outputDeclared(Path file) {
            throw new BadInputException(file.getFileName() + " is taken");
          }
        };
    Program<Orchard.Harvest> program =
        job -> {
          job.output(folder.resolve("fruit.txt"));
          return new Orchard(yields -> await().until(() -> !own.warnings.isEmpty())).run(job);
        };
    try (Chareot leader = Chareot.start(settingsOf(leaders).jvms(2).checkpointEvery(4))) {
      CompletableFuture<?> unused =
          standBy(Chareot.start(settingsOf(own)), leader.address(), program);

      assertThat(leader.run(program).jvms()).isEqualTo(2);
    }
    assertThat(List.of(leaders.warnings, own.warnings))
        .allSatisfy(
            warnings ->
                assertThat(warnings)
                    .singleElement()
                    .asString()
                    .endsWith(
                        "no longer stands by, since it could not take over: fruit.txt is taken"));
  }
}
