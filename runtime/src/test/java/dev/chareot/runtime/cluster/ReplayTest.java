package dev.chareot.runtime.cluster;

import static dev.chareot.runtime.cluster.Witness.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chareot.machine.Machine;
import dev.chareot.runtime.BadInputException;
import dev.chareot.runtime.Chare;
import dev.chareot.runtime.ChareArray;
import dev.chareot.runtime.Job;
import dev.chareot.runtime.Program;
import dev.chareot.runtime.ReadOnly;
import dev.chareot.runtime.Settings;
import dev.chareot.runtime.Shape;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Programs that send the same again when they are replayed, and programs that do not. */
class ReplayTest {
  @TempDir Path folder;

  interface Cell {
    void set(Object value);

    void reset(Object value);
  }

  static final class CellChare extends Chare implements Cell {
    private final ReadOnly<int[]> steps;
    private Object value;

    CellChare(ReadOnly<int[]> steps, Object value) {
      this.steps = steps;
      this.value = value;
    }

    @Override
    protected void onCreate() {
      onResume();
    }

    @Override
    protected void onResume() {
      if (steps != null && currentStep() < steps.get()[0]) {
        sync();
      }
    }

    @Override
    public void set(Object next) {
      value = next;
    }

    @Override
    public void reset(Object next) {
      if ("the read-only value".equals(value)) {
        steps.get()[1]++;
      }
    }
  }

  record Sending(BiConsumer<Job, ChareArray<Cell>> sends) implements Program<Boolean> {
    @Override
    public Boolean run(Job job) {
      int steps = job.requestedSteps().orElseThrow();
      job.planSteps(steps);
      ReadOnly<int[]> last = job.readOnly(new int[] {steps, 0});
      sends.accept(job, job.createArray(Cell.class, Shape.of(2), i -> new CellChare(last, steps)));
      return true;
    }
  }

  @Test
  void aReplayThatSendsSomethingElseIsRefusedByName() {
    run(writing(), sending(0, 1.5, "a"));

    assertRefused(sending(0, 2.5, "a"), "calls to Cell.set have other");
    assertRefused(sending(1, 1.5, "a"), "calls to Cell.set have other");
    assertRefused(sending(0, 1.5, "b"), "spawns of Cell have other");
    assertRefused(
        new Sending((job, cells) -> IntStream.range(0, 2).forEach(cells.at(0)::reset)),
        "calls to Cell.reset number 2, not 0");
  }

  private static Sending sending(int index, double value, String spawned) {
    return new Sending(
        (job, cells) -> {
          cells.at(index).set(new double[] {value});
          job.spawn(Cell.class, new CellChare(null, spawned));
        });
  }

  static final class Token {
    final int number;

    Token(int number) {
      this.number = number;
    }
  }

  @Test
  void aLaterStepAnotherMachineAndAnotherOrderOfHashingAreNoDifference() {
    Sending program =
        new Sending(
            (job, cells) -> {
              Set<Token> tokens = new HashSet<>();
              IntStream.range(0, 50).mapToObj(Token::new).forEach(tokens::add);
              tokens.forEach(cells.at(1)::set);
              cells.section(0, 1).all().set(List.of(tokens, cells, job.channel(), job.readOnly(1)));
            });
    run(writing(), program);

    Settings other = restarting().steps(9).machine(Machine.parse("torus:3x2", 1)).jvms(2);
    assertThat(run(other, program).steps()).isEqualTo(9);
  }

  @Test
  void aReadOnlyValueThatHasBeenChangedIsNotLostInACheckpoint() {
    Sending program =
        new Sending(
            (job, cells) -> {
              cells.at(0).set("the read-only value");
              IntStream.range(0, 50).forEach(cells.at(0)::reset);
            });
    assertThatThrownBy(() -> run(writing(), program))
        .hasMessageContainingAll("read-only value 1 (a int[], made at ReplayTest.java:", "changed");
  }

  private Settings writing() {
    return new Witness().settings.steps(4).checkpointTo(folder).chaos(1);
  }

  private Settings restarting() {
    return new Witness().settings.steps(4).restartFrom(folder).chaos(2);
  }

  private void assertRefused(Sending program, String difference) {
    assertThatThrownBy(() -> run(restarting(), program))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("cannot restart from " + folder, difference);
  }
}
