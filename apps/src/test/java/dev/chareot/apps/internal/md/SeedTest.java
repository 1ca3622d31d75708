package dev.chareot.apps.internal.md;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chareot.runtime.Chareot;
import dev.chareot.runtime.Settings;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SeedTest {
  private static final List<String> JOB =
      List.of("seed=", "langevin=on", "langevinTemp=300", "langevinDamping=5");

  private final ByteArrayOutputStream log = new ByteArrayOutputStream();

  @Test
  void runsWithNoSeedDifferAndThePrintedSeedRepeatsOne() {

    MolecularDynamics.Result first = run(new Settings());
    MolecularDynamics.Result second = run(new Settings());

    assertThat(second.energies().get(0).kinetic()).isNotEqualTo(first.energies().get(0).kinetic());
    assertThat(log.toString(StandardCharsets.UTF_8)).contains("seed " + first.seed());
    assertThat(run(new Settings().seed(first.seed()))).isEqualTo(first);
    assertThat(run(new Settings(), "--set", "seed=" + first.seed())).isEqualTo(first);
  }

  @Test
  void aRestartKeepsTheSeedThatWasDrawn(@TempDir Path saved) {
    MolecularDynamics.Result first = run(new Settings().checkpointTo(saved).checkpointEvery(25));

    assertThat(run(new Settings().restartFrom(saved))).isEqualTo(first);
  }

  @Test
  void aSimulatedRunReplaysWithoutASeed() {
    assertThat(run(new Settings().chaos(3))).isEqualTo(run(new Settings().chaos(3)));
  }

  private MolecularDynamics.Result run(Settings settings, String... more) {
    List<String> arguments = new ArrayList<>(MdRun.arguments(MdRun.sample(), "scalar", JOB));
    arguments.addAll(List.of(more));
    try (Chareot chareot =
        Chareot.start(
            settings.workers(1).out(new PrintStream(log, true, StandardCharsets.UTF_8)))) {
      return chareot.run(new MolecularDynamics(), arguments.toArray(String[]::new)).result();
    }
  }
}
