package dev.chareot.apps.internal.md;

import dev.chareot.apps.internal.arguments.ArgumentParser;
import dev.chareot.apps.internal.md.chares.SimulationDriver;
import dev.chareot.apps.internal.md.input.JobOverrides;
import dev.chareot.apps.internal.md.input.LoadedJob;
import dev.chareot.apps.internal.md.input.SimulationLoader;
import dev.chareot.apps.internal.md.input.SystemReplication;
import dev.chareot.apps.internal.md.input.tcl.ScriptAccess.Repetition;
import dev.chareot.apps.internal.md.nonbonded.KernelSelector;
import dev.chareot.apps.internal.md.output.JobRecorder;
import dev.chareot.apps.internal.md.output.LogSettings;
import dev.chareot.apps.internal.md.output.OutputSettings;
import dev.chareot.apps.internal.md.output.StepEnergies;
import dev.chareot.apps.internal.md.system.RunningScript;
import dev.chareot.apps.internal.md.system.Simulation;
import dev.chareot.apps.internal.setup.LeaderOnly;
import dev.chareot.runtime.Job;
import dev.chareot.runtime.Program;
import dev.chareot.runtime.TypeTag;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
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
        names = "--allow-exec",
        description = "Lets the configuration's script start programs and open sockets.")
    boolean allowsExec;

    @Option(
        names = "--forces",
        paramLabel = "FILE",
        description = "Writes the forces of the first step, one atom on each line.")
    @Nullable Path forces;

    @Option(
        names = "--kernel",
        paramLabel = "vector|scalar",
        description = "The nonbonded kernel; by default vector, where the JVM has it.")
    KernelSelector.@Nullable Kind kernel;
  }

  @Override
  public String help() {
    return ArgumentParser.help(new Options());
  }

  @Override
  public boolean wantsFreshSeed() {
    return true;
  }

  /**
   * Identifies the job by its configuration's file name alone, so that a restart may find the
   * configuration by another path and write its files elsewhere.
   */
  @Override
  public Object workload(List<String> arguments) {
    Options options = ArgumentParser.parse(new Options(), arguments);
    Path name = options.config == null ? null : options.config.getFileName();
    return Arrays.asList(
        name,
        options.overrides,
        SystemReplication.parse(options.replicate),
        options.forces != null);
  }

  @Override
  public Result run(Job job) throws Exception {
    Options options = ArgumentParser.parse(new Options(), job.arguments());
    return simulate(job, () -> load(job, options), options.kernel, options.forces);
  }

  private static LoadedJob load(Job job, Options options) {
    JobOverrides jobOverrides =
        new JobOverrides(
            options.overrides,
            job.requestedSteps(),
            job.seed(),
            SystemReplication.parse(options.replicate),
            options.outputFolder,
            options.allowsExec,
            repetition(job));
    LoadedJob loaded =
        options.config == null
            ? SimulationLoader.builtIn(jobOverrides, job::warn)
            : SimulationLoader.load(options.config, jobOverrides, job::warn);
    DeclaredFiles.declare(job, loaded, options.forces);
    return loaded;
  }

  private static Repetition repetition(Job job) {
    if (job.runsAgain()) {
      return Repetition.NOW;
    }
    return job.takesCheckpoints() ? Repetition.LATER : Repetition.NEVER;
  }

  /** Runs a simulation with no timing and no output files. */
  static Result simulate(
      Job job, Simulation simulation, KernelSelector.@Nullable Kind kind, @Nullable Path forcesFile)
      throws Exception {
    OutputSettings output =
        new OutputSettings(LogSettings.energiesOnly(simulation.schedule().energiesEvery()), null);
    return simulate(
        job,
        () -> new LoadedJob(simulation, output, List.of(), List.of(), RunningScript.NONE),
        kind,
        forcesFile);
  }

  private static Result simulate(
      Job job,
      Supplier<LoadedJob> loader,
      KernelSelector.@Nullable Kind kind,
      @Nullable Path forcesFile)
      throws Exception {
    EnergyGauges gauges = new EnergyGauges(job);
    LeaderOnly<OpenJob> open = new LeaderOnly<>(() -> OpenJob.of(loader.get(), job, gauges));
    try {
      return drive(job, open, kind, forcesFile);
    } finally {
      open.ifMade(made -> made.script().close());
    }
  }

  private static Result drive(
      Job job,
      LeaderOnly<OpenJob> open,
      KernelSelector.@Nullable Kind kind,
      @Nullable Path forcesFile)
      throws Exception {
    SimulationDriver driver = new SimulationDriver(job, () -> open.get().simulation(), kind);
    int atoms = driver.model().system().atoms().count();
    String kernel = driver.kernel().name().toLowerCase(Locale.ROOT);
    long seed = driver.model().dynamics().seed();
    job.out()
        .println(
            "Info: %s atoms, %s patches, %s computes, %s kernel, random number seed %s"
                .formatted(atoms, driver.patches(), driver.computes(), kernel, seed));

    driver.run(
        () -> open.get().log(),
        () -> open.get().script(),
        forcesFile == null ? null : forces -> ForcesFile.write(forcesFile, forces));
    JobRecorder log = open.get().log();
    log.printScriptLines();
    open.get().script().finish();
    log.end();
    return new Result(
        atoms,
        driver.patches().size(),
        driver.computes(),
        kernel,
        seed,
        log.linesEvery(),
        log.lines());
  }

  /** A job whose inputs have been read, and whose outputs are known to be writable. */
  private record OpenJob(Simulation simulation, JobRecorder log, RunningScript script) {
    static OpenJob of(LoadedJob loaded, Job job, EnergyGauges gauges) {
      JobRecorder log =
          new JobRecorder(loaded.simulation(), loaded.output(), job.out(), job.workers());
      log.onEnergies(gauges);
      return new OpenJob(loaded.simulation(), log, loaded.script());
    }
  }
}
