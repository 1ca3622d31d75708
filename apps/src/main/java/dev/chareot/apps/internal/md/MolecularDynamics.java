package dev.chareot.apps.internal.md;

import dev.chareot.apps.internal.arguments.Arguments;
import dev.chareot.apps.internal.md.chares.Ensemble;
import dev.chareot.apps.internal.md.chares.Instability;
import dev.chareot.apps.internal.md.chares.Model;
import dev.chareot.apps.internal.md.decomposition.AtomOwnership;
import dev.chareot.apps.internal.md.decomposition.AtomSet;
import dev.chareot.apps.internal.md.decomposition.ComputePlanner;
import dev.chareot.apps.internal.md.decomposition.PatchGrid;
import dev.chareot.apps.internal.md.decomposition.TermIndex;
import dev.chareot.apps.internal.md.forces.Tally;
import dev.chareot.apps.internal.md.input.SimulationLoader;
import dev.chareot.apps.internal.md.nonbonded.Kernels;
import dev.chareot.apps.internal.md.nonbonded.NonbondedModel;
import dev.chareot.apps.internal.md.nonbonded.PairPotential;
import dev.chareot.apps.internal.md.nonbonded.ScaledPairs;
import dev.chareot.apps.internal.md.system.BondedTerms;
import dev.chareot.apps.internal.md.system.MolecularSystem;
import dev.chareot.apps.internal.md.system.NonbondedSettings;
import dev.chareot.apps.internal.md.system.Simulation;
import dev.chareot.runtime.Job;
import dev.chareot.runtime.Program;
import dev.chareot.runtime.RunFailedException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code md} program: loads a simulation, cuts it into chares, and logs their reports. */
public final class MolecularDynamics implements Program<MolecularDynamics.Result> {
  /** What a run of {@code md} returns. */
  public record Result(
      int atoms, int patches, int computes, String kernel, List<StepEnergies> energies) {}

  @Command(name = "md", description = "Molecular dynamics from NAMD inputs.")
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
  public Result run(Job job) {
    Options options = Arguments.parse(new Options(), job.arguments());
    Simulation simulation =
        options.config == null
            ? SimulationLoader.builtIn(
                options.overrides, job.requestedSteps(), job.seed(), job::warn)
            : SimulationLoader.load(
                options.config, options.overrides, job.requestedSteps(), job.seed(), job::warn);
    return simulate(job, simulation, options.kernel, options.forces);
  }

  static Result simulate(
      Job job, Simulation simulation, Kernels.@Nullable Kind kind, @Nullable Path forcesFile) {
    PatchGrid grid = PatchGrid.choose(simulation, job.processors());
    List<AtomSet> atoms = AtomOwnership.atStart(simulation, grid);
    Model model = model(job, simulation, grid, atoms, kind);
    int atomCount = simulation.system().atoms().count();
    String kernel = model.kernel().kind().name().toLowerCase(Locale.ROOT);
    job.out()
        .println(
            "Info: %s atoms, %s patches, %s computes, %s kernel"
                .formatted(atomCount, grid.shape(), model.computes().size(), kernel));
    Ensemble ensemble = new Ensemble(job, model, atoms, forcesFile != null);
    EnergyLog log = new EnergyLog(job.out());
    report(0, model, ensemble, log);
    if (forcesFile != null) {
      ForcesFile.write(forcesFile, ensemble.awaitFirstForces());
    }
    IntStream.rangeClosed(1, model.steps())
        .filter(model::reports)
        .forEachOrdered(step -> report(step, model, ensemble, log));
    return new Result(atomCount, grid.size(), model.computes().size(), kernel, log.lines());
  }

  private static Model model(
      Job job,
      Simulation simulation,
      PatchGrid grid,
      List<AtomSet> atoms,
      Kernels.@Nullable Kind kind) {
    MolecularSystem system = simulation.system();
    NonbondedSettings settings = simulation.nonbonded();
    PairPotential potential = PairPotential.of(settings);
    List<BondedTerms> kinds = new ArrayList<>(system.bonded());
    kinds.add(new ScaledPairs(system, potential, settings.scale14()));
    TermIndex terms = new TermIndex(kinds, system.groupLeader());
    return new Model(
        system,
        simulation.dynamics(),
        settings.cutoff(),
        grid,
        terms,
        ComputePlanner.plan(grid, atoms, terms, settings.cutoff(), job.processors()),
        Kernels.choose(
            kind,
            new NonbondedModel(
                system, settings, potential, grid, simulation.dynamics().timestepFs()),
            job::warn));
  }

  private static void report(int step, Model model, Ensemble ensemble, EnergyLog log) {
    Tally tally = ensemble.awaitTally(step);
    int logStep = model.dynamics().firstStep() + step;
    if (tally.overflow()) {
      throw new RunFailedException(Instability.hugeForces(logStep), null);
    }
    long lost = model.terms().count() - tally.bondedTerms();
    if (lost != 0) {
      throw new RunFailedException(Instability.lostTerms(lost, logStep), null);
    }
    if (model.printsEnergies(step)) {
      long freedom = 3L * model.system().atoms().count() - (model.dynamics().removeDrift() ? 3 : 0);
      log.add(StepEnergies.of(logStep, tally, freedom));
    }
  }
}
