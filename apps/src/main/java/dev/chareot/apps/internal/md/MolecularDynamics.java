package dev.chareot.apps.internal.md;

import dev.chareot.apps.internal.arguments.Arguments;
import dev.chareot.apps.internal.md.chares.Engine;
import dev.chareot.apps.internal.md.input.Replication;
import dev.chareot.apps.internal.md.input.Request;
import dev.chareot.apps.internal.md.input.Setup;
import dev.chareot.apps.internal.md.input.SimulationLoader;
import dev.chareot.apps.internal.md.nonbonded.Kernels;
import dev.chareot.apps.internal.md.output.JobRecorder;
import dev.chareot.apps.internal.md.output.OutputSettings;
import dev.chareot.apps.internal.md.output.StepEnergies;
import dev.chareot.apps.internal.md.system.Simulation;
import dev.chareot.runtime.Job;
import dev.chareot.runtime.Program;
import dev.chareot.runtime.TypeTag;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code md} program: loads a simulation, cuts it into chares, and logs their reports. */
@TypeTag("md")
public final class MolecularDynamics implements Program<MolecularDynamics.Result> {
  /** What a run of {@code md} returns. */
  public record Result(
      int atoms,
      int patches,
      int computes,
      String kernel,
      long seed,
      long energiesEvery,
      List<StepEnergies> energies) {}

  @Command(
      name = "md",
      description = "Molecular dynamics from NAMD inputs.",
      footer = "  chareot run md job.namd --set cutoff=10 --steps 500 --machine torus:4x4x4")
  private static final class Options {
    @Parameters(
        arity = "0..1",
        paramLabel = "CONFIG",
        description = "A NAMD configuration. Without one, a built-in slab of salt water is run.")
    @Nullable Path config;

    @Option(
        names = "--set",
        paramLabel = "KEY=VALUE",
        description = "Replaces a keyword of the configuration.")
    List<String> overrides = new ArrayList<>();

    @Option(
        names = "--replicate",
        paramLabel = "AxBxC",
        description = "Runs this many copies of a periodic system, side by side.")
    String replicate = "1x1x1";

    @Option(
        names = "--output-dir",
        paramLabel = "DIR",
        description = "Where output files go; by default the configuration's folder.")
    @Nullable Path outputFolder;

    @Option(
        names = "--forces",
        paramLabel = "FILE",
        description = "Writes the forces of the first step, one atom on each line.")
    @Nullable Path forces;

    @Option(
        names = "--kernel",
        paramLabel = "vector|scalar",
        description = "The nonbonded kernel; by default vector, where the JVM has it.")
    Kernels.@Nullable Kind kernel;
  }

  @Override
  public String help() {
    return Arguments.help(new Options());
  }

  @Override
  public boolean wantsFreshSeed() {
    return true;
  }

  /** A restart may find the configuration by another path, and write its files elsewhere. */
  @Override
  public Object workload(List<String> arguments) {
    Options options = Arguments.parse(new Options(), arguments);
    Path name = options.config == null ? null : options.config.getFileName();
    return Arrays.asList(
        name, options.overrides, Replication.parse(options.replicate), options.forces != null);
  }

  @Override
  public Result run(Job job) {
    Options options = Arguments.parse(new Options(), job.arguments());
    Request request =
        new Request(
            options.overrides,
            job.requestedSteps(),
            job.seed(),
            Replication.parse(options.replicate),
            options.outputFolder);
    Setup setup =
        options.config == null
            ? SimulationLoader.builtIn(request, job::warn)
            : SimulationLoader.load(options.config, request, job::warn);
    DeclaredFiles.declare(job, setup, options.forces);
    return simulate(job, setup, options.kernel, options.forces);
  }

  /** Runs a simulation with no timing and no output files. */
  static Result simulate(
      Job job, Simulation simulation, Kernels.@Nullable Kind kind, @Nullable Path forcesFile) {
    OutputSettings output = new OutputSettings(simulation.schedule().energiesEvery(), 0, null);
    return simulate(job, new Setup(simulation, output, List.of(), List.of()), kind, forcesFile);
  }

  private static Result simulate(
      Job job, Setup setup, Kernels.@Nullable Kind kind, @Nullable Path forcesFile) {
    Simulation simulation = setup.simulation();
    JobRecorder log = new JobRecorder(simulation, setup.output(), job.out());
    log.onEnergies(new EnergyGauges(job));
    Engine engine = new Engine(job, simulation, kind);
    int atoms = simulation.system().atoms().count();
    String kernel = engine.kernel().name().toLowerCase(Locale.ROOT);
    long seed = simulation.dynamics().seed();
    job.out()
        .println(
            "Info: %s atoms, %s patches, %s computes, %s kernel, random number seed %s"
                .formatted(atoms, engine.patches(), engine.computes(), kernel, seed));

    engine.run(log, forcesFile == null ? null : forces -> ForcesFile.write(forcesFile, forces));
    return new Result(
        atoms,
        engine.patches().size(),
        engine.computes(),
        kernel,
        seed,
        log.linesEvery(),
        log.lines());
  }
}
