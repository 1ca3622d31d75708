package dev.chareot.apps.internal.md;

import dev.chareot.apps.internal.arguments.ArgumentParser;
import dev.chareot.apps.internal.md.chares.SimulationDriver;
import dev.chareot.apps.internal.md.input.LoadedJob;
import dev.chareot.apps.internal.md.input.SystemReplication;
import dev.chareot.apps.internal.md.input.tcl.ScriptAccess.Repetition;
import dev.chareot.apps.internal.md.input.tcl.ScriptOutline;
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
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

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

  @Override
  public String help() {
    return ArgumentParser.help(new MdOptions());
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
    MdOptions options = MdOptions.of(arguments);
    Path name = options.config == null ? null : options.config.getFileName();
    return Arrays.asList(
        name,
        options.overrides,
        SystemReplication.parse(options.replicate),
        options.forces != null);
  }

  @Override
  public Result run(Job job) throws Exception {
    MdOptions options = MdOptions.of(job.arguments());
    if (options.checks) {
      JobDescription checked = new JobCheck().run(job);
      return new Result(
          checked.atoms(),
          checked.patches(),
          checked.computes(),
          checked.kernel(),
          job.seed(),
          0,
          List.of());
    }
    return simulate(
        job, () -> options.load(job, repetition(job), job::warn), options.kernel, options.forces);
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
        () ->
            new LoadedJob(
                simulation,
                output,
                List.of(),
                List.of(),
                RunningScript.NONE,
                new ScriptOutline(),
                Map::of),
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
