package dev.chareot.apps.internal.md;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chareot.apps.internal.Runs;
import dev.chareot.apps.internal.md.output.StepEnergies;
import dev.chareot.balancers.Balancers;
import dev.chareot.machine.Machine;
import dev.chareot.runtime.Phase;
import dev.chareot.runtime.RunReport;
import dev.chareot.runtime.Settings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.Stream;

/** A finished run of {@code md}, with the forces of its first step. */
record MdRun(RunReport<MolecularDynamics.Result> report, double[] forces) {
  static MdRun of(Settings settings, List<String> arguments) {
    try {
      Path file = Files.createTempFile("forces", ".txt");
      try {
        Stream<String> all =
            Stream.concat(arguments.stream(), Stream.of("--forces", file.toString()));
        RunReport<MolecularDynamics.Result> report =
            Runs.run(settings, new MolecularDynamics(), all.toArray(String[]::new));
        return new MdRun(report, readForces(file));
      } finally {
        Files.delete(file);
      }
    } catch (IOException failed) {
      throw new UncheckedIOException(failed);
    }
  }

  static Settings on(String machine, int workers, String balancer) {
    return new Settings()
        .machine(Machine.parse(machine, 1))
        .workers(workers)
        .seed(1)
        .balancer(Balancers.named(balancer, MdRun.class.getClassLoader()));
  }

  static void copySampleTo(Path folder) throws IOException {
    for (String name : List.of("sample.namd", "sample.psf", "sample.pdb", "sample.prm")) {
      Files.copy(sample().resolveSibling(name), folder.resolve(name));
    }
  }

  static Path sample() {
    try {
      return Path.of(MdRun.class.getResource("/md/sample/sample.namd").toURI());
    } catch (URISyntaxException impossible) {
      throw new IllegalStateException(impossible);
    }
  }

  /**
   * The arguments that run a configuration, or the built-in system, with some keywords replaced.
   */
  static List<String> arguments(Path config, String kernel, List<String> overrides) {
    List<String> arguments = new ArrayList<>(List.of("--kernel", kernel));
    overrides.forEach(override -> arguments.addAll(List.of("--set", override)));
    if (config != null) {
      arguments.add(config.toString());
    }
    return arguments;
  }

  static double[] readForces(Path file) throws IOException {
    return Arrays.stream(Files.readString(file).strip().split("\\s+"))
        .mapToDouble(Double::parseDouble)
        .toArray();
  }

  List<StepEnergies> energies() {
    return report.result().energies();
  }

  Phase lastPhase() {
    return report.phases().get(report.phases().size() - 1);
  }

  double forceError(double[] reference) {
    return error(forces, reference);
  }

  /** The norm of the forces' error over the norm of the reference. */
  static double error(double[] forces, double[] reference) {
    assertThat(forces).hasSameSizeAs(reference);
    double error = 0;
    double size = 0;
    for (int i = 0; i < reference.length; i++) {
      error += (forces[i] - reference[i]) * (forces[i] - reference[i]);
      size += reference[i] * reference[i];
    }
    return Math.sqrt(error / size);
  }

  /** The range of the total energy from a step on, over the mean kinetic energy. */
  double energyRangeFrom(int step) {
    List<StepEnergies> late = energies().stream().filter(line -> line.step() >= step).toList();
    assertThat(late).hasSizeGreaterThan(2);
    DoubleSummaryStatistics totals =
        late.stream().mapToDouble(StepEnergies::total).summaryStatistics();
    double kinetic = late.stream().mapToDouble(StepEnergies::kinetic).average().orElseThrow();
    return (totals.getMax() - totals.getMin()) / kinetic;
  }
}
