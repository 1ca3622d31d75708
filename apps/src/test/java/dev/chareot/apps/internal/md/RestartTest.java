package dev.chareot.apps.internal.md;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.chareot.apps.internal.Runs;
import dev.chareot.apps.internal.md.output.StepEnergies;
import dev.chareot.runtime.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RestartTest {
  private static final String EQUILIBRATION =
      """
      cellBasisVector1 24 0 0; cellBasisVector2 0 24 0; cellBasisVector3 3 0 24; cellOrigin 30 0 0
      PME on; PMEGridSpacing 1; rigidBonds all; wrapAll on
      langevin on; langevinTemp 300; langevinDamping 5
      langevinPiston on; langevinPistonTarget 1; langevinPistonTemp 300
      langevinPistonPeriod 200; langevinPistonDecay 100
      outputName first; restartFreq 20; DCDfreq 10
      minimize 20; reinitvels 300; run 20
      """;

  @TempDir Path folder;
  private Path config;

  @BeforeEach
  void writeJob() throws IOException {
    MdRun.copySampleTo(folder);
    config = Files.writeString(folder.resolve("job.conf"), "source sample.namd\n" + EQUILIBRATION);
  }

  @Test
  void aSecondJobOnAnotherMachineStartsWhereTheFirstEnded() throws IOException {
    List<String> arguments =
        List.of(config.toString(), "--output-dir", folder.resolve("out").toString());
    List<StepEnergies> first = MdRun.of(MdRun.on("torus:2x2", 2, "random"), arguments).energies();
    Files.writeString(
        config,
        Files.readString(config)
            .replace(
                "minimize 20; reinitvels 300; run 20",
                """
        binCoordinates out/first.restart.coor; binVelocities out/first.restart.vel
        extendedSystem out/first.restart.xsc; firsttimestep 40; COMmotion yes; run 10"""));

    StepEnergies resumed =
        MdRun.of(
                MdRun.on("mesh:3", 1, "none"),
                MdRun.arguments(config, "vector", List.of("temperature=")))
            .energies()
            .get(0);

    StepEnergies last = first.get(first.size() - 1);
    assertThat(resumed.step()).isEqualTo(last.step()).isEqualTo(40);
    assertThat(resumed.potential())
        .isCloseTo(last.potential(), within(1e-5 * Math.abs(last.potential())));
    assertThat(resumed.kinetic()).isCloseTo(last.kinetic(), within(1e-4));
    assertThat(resumed.volume()).isEqualTo(last.volume()).isNotEqualTo(first.get(0).volume());
    assertThat(folder.resolve("out/first.coor"))
        .hasSameBinaryContentAs(folder.resolve("out/first.restart.coor"));
  }

  @Test
  void theForcesMayNotOverwriteAnInput() {
    String structure = folder.resolve("sample.psf").toString();

    assertThatThrownBy(
            () ->
                Runs.run(
                    new Settings(),
                    new MolecularDynamics(),
                    config.toString(),
                    "--forces",
                    structure))
        .hasMessageContaining("would overwrite an input");
  }

  @ParameterizedTest
  @ValueSource(strings = {"job.dcd", "job.coor", "job.xsc", "job.20.vel"})
  void theForcesMayNotShareAFileWithAnotherOutput(String name) {
    List<String> words =
        new ArrayList<>(List.of(config.toString(), "--forces", folder.resolve(name).toString()));
    for (String setting :
        List.of("outputName=job", "DCDfreq=10", "restartFreq=20", "restartSave=on")) {
      words.addAll(List.of("--set", setting));
    }

    assertThatThrownBy(
            () -> Runs.run(new Settings(), new MolecularDynamics(), words.toArray(String[]::new)))
        .hasMessageContaining("is one of the job's own outputs");
  }
}
