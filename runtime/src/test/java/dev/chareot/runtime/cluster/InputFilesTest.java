package dev.chareot.runtime.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chareot.runtime.BadInputException;
import dev.chareot.runtime.Chare;
import dev.chareot.runtime.Chareot;
import dev.chareot.runtime.Job;
import dev.chareot.runtime.Program;
import dev.chareot.runtime.ReadOnly;
import dev.chareot.runtime.RunObserver;
import dev.chareot.runtime.Settings;
import dev.chareot.runtime.Shape;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a restart makes of the files that a program reads and writes. */
class InputFilesTest {
  @TempDir Path folder;
  private Path data;
  private final List<String> warnings = new ArrayList<>();
  private FileWork inSetup = job -> {};
  private FileWork atEnd = job -> {};

  private interface FileWork {
    void accept(Job job) throws IOException;
  }

  static final class Stepper extends Chare implements Runnable {
    private final ReadOnly<Integer> lastStep;

    Stepper(ReadOnly<Integer> lastStep) {
      this.lastStep = lastStep;
    }

    @Override
    public void run() {
      onResume();
    }

    @Override
    protected void onResume() {
      if (currentStep() < lastStep.get()) {
        sync();
      }
    }
  }

  private final class Stepping implements Program<Integer> {
    @Override
    public Integer run(Job job) throws IOException {
      inSetup.accept(job);
      int steps = job.requestedSteps().orElseThrow();
      job.planSteps(steps);
      ReadOnly<Integer> lastStep = job.readOnly(steps);
      job.createArray(Runnable.class, Shape.of(2), index -> new Stepper(lastStep)).all().run();
      job.awaitQuiescence();
      atEnd.accept(job);
      return job.restoredStep();
    }

    @Override
    public Object workload(List<String> arguments) {
      return arguments.size();
    }
  }

  @BeforeEach
  void writeData() throws IOException {
    data = Files.writeString(folder.resolve("data.txt"), "1 2 3");
  }

  @Test
  void aDeclaredInputThatHasChangedIsRefusedByName() throws IOException {
    inSetup = job -> job.input(data);
    runTo(4);
    Files.writeString(data, "1 2 3");
    assertThat(runTo(8)).isEqualTo(4);

    Files.writeString(data, "3 2 1");

    assertRefused();
  }

  @Test
  void aDeclaredInputThatChangedDuringTheRunIsRefusedToo() {
    inSetup = job -> job.input(data);
    atEnd = job -> Files.writeString(data, "edited");
    runTo(4, data.toString());

    assertRefused();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "--in=", "in="})
  void aFileThatAnArgumentNamesNeedsNoDeclaration(String prefix) throws IOException {
    runTo(4, prefix + data);
    assertThat(runTo(8)).isEqualTo(4);

    Files.writeString(data, "3 2 1");

    assertRefused();
    assertRefused(prefix + data);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void anInputMayMoveButNotChangeOnTheWay(boolean declared) throws IOException {
    inSetup = declared ? job -> job.input(Path.of(job.arguments().get(0))) : job -> {};
    runTo(4, data.toString());
    data = Files.move(data, Files.createDirectory(folder.resolve("moved")).resolve("data.txt"));
    Files.writeString(data, "3 2 1");
    assertRefused(data.toString());

    Files.writeString(data, "1 2 3");

    assertThat(runTo(8, data.toString())).isEqualTo(4);
  }

  @ParameterizedTest
  @ValueSource(strings = {"new, at the end", "old, at the end", "new, in setup", "old, in setup"})
  void anArgumentThatTheProgramWritesIsNoInput(String when) {
    Path result = when.startsWith("old") ? data : folder.resolve("result.txt");
    FileWork write = job -> Files.writeString(result, "step " + job.requestedSteps());
    if (when.endsWith("end")) {
      atEnd = write;
    } else {
      inSetup = write;
    }
    runTo(4, "--out", result.toString());

    assertThat(runTo(8)).isEqualTo(4);
    assertThat(runTo(12)).isEqualTo(8);
    assertThat(warnings).hasSize(when.startsWith("old") ? 2 : 0);
  }

  @Test
  void anArgumentThatIsOnlyTouchedDuringTheRunStaysAnInput() throws IOException {
    inSetup = job -> Files.setLastModifiedTime(data, FileTime.fromMillis(0));
    runTo(4, data.toString());

    Files.writeString(data, "3 2 1");

    assertRefused();
  }

  @Test
  void aDeclaredOutputMayChangeAtAnyTime() throws IOException {
    inSetup = job -> job.output(data);
    runTo(4, data.toString());
    Files.writeString(data, "written after the checkpoint by a run that was killed");

    assertThat(runTo(8)).isEqualTo(4);
    assertThat(warnings).isEmpty();
  }

  @Test
  void anOutputMayBeNoInputAndNoOtherOutput() throws IOException {
    Path link = Files.createSymbolicLink(folder.resolve("link"), data);

    inSetup = job -> job.output(job.input(data).resolveSibling(link));
    assertThatThrownBy(() -> runTo(4)).hasMessageContaining("would overwrite an input");
    inSetup = job -> job.input(job.output(data).resolveSibling(link));
    assertThatThrownBy(() -> runTo(4)).hasMessageContaining("would overwrite an input");
    inSetup = job -> job.output(job.output(data).resolveSibling(link));
    assertThatThrownBy(() -> runTo(4)).hasMessageContaining("two outputs");
  }

  private void assertRefused(String... arguments) {
    assertThatThrownBy(() -> runTo(20, arguments))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(data + " has changed");
  }

  /** Returns the step that the run went on from. */
  private int runTo(int step, String... arguments) {
    Path saved = folder.resolve("saved");
    Settings settings = new Settings().workers(1).steps(step).checkpointTo(saved);
    if (step > 4) {
      settings.restartFrom(saved);
    }
    settings.observer(
        new RunObserver() {
          @Override
          public void warning(String message) {
            warnings.add(message);
          }
        });
    try (Chareot chareot = Chareot.start(settings)) {
      return chareot.run(new Stepping(), arguments).result();
    }
  }
}
