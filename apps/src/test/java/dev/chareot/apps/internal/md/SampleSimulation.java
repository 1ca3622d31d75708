package dev.chareot.apps.internal.md;

import dev.chareot.apps.internal.Runs;
import dev.chareot.apps.internal.md.chares.SimulationDriver;
import dev.chareot.apps.internal.md.input.SimulationLoader;
import dev.chareot.apps.internal.md.nonbonded.KernelSelector;
import dev.chareot.apps.internal.md.output.StepEnergies;
import dev.chareot.apps.internal.md.system.BondedTerms;
import dev.chareot.apps.internal.md.system.ExternalConstraints;
import dev.chareot.apps.internal.md.system.GroupForce;
import dev.chareot.apps.internal.md.system.MolecularSystem;
import dev.chareot.apps.internal.md.system.OutputRecorder;
import dev.chareot.apps.internal.md.system.OutputSchedule;
import dev.chareot.apps.internal.md.system.PeriodicCell;
import dev.chareot.apps.internal.md.system.PositionRestraints;
import dev.chareot.apps.internal.md.system.RunningScript;
import dev.chareot.apps.internal.md.system.ScriptStage;
import dev.chareot.apps.internal.md.system.Simulation;
import dev.chareot.apps.internal.md.system.SphericalWall;
import dev.chareot.apps.internal.md.system.StageConditions;
import dev.chareot.apps.internal.md.system.StepMeasurement;
import dev.chareot.apps.internal.md.system.SystemState;
import dev.chareot.apps.internal.md.system.Thermostat;
import dev.chareot.runtime.Settings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/**
 * A simulation of the sample job, changed in code, and everything that it passes to its recorder.
 */
record SampleSimulation(Simulation simulation) {
  /** A skewed cell whose faces run through the molecule. */
  static final List<String> SKEWED_CELL =
      List.of(
          "cellBasisVector1=27 1 0",
          "cellBasisVector2=6 20 2",
          "cellBasisVector3=-3 4 29",
          "cellOrigin=12 -9 15");

  static final List<String> PME =
      List.of("PME=yes", "PMEGridSizeX=28", "PMEGridSizeY=21", "PMEGridSizeZ=30");

  static final StageConditions PLAIN =
      new StageConditions(new Thermostat.None(), null, null, 1, true, 1, null);

  /** The results of a run. Its states are the frames, and then the final state. */
  record Result(
      List<StepEnergies> lines,
      List<SystemState> states,
      List<double[]> firstForces,
      List<Integer> groupForceSteps)
      implements OutputRecorder {
    @Override
    public Progress progress() {
      throw new AssertionError("a trial takes no checkpoints");
    }

    @Override
    public void resume(Progress progress, int step, int stepsLeft) {}

    @Override
    public void skipTimeUntil(int step) {}

    @Override
    public void extend(List<ScriptStage> stages, int step) {}

    @Override
    public void begin(ScriptStage stage, int step) {}

    @Override
    public void energies(StepMeasurement measurement) {
      lines.add(StepEnergies.of(measurement));
    }

    @Override
    public void groupForce(int step, GroupForce.Reading reading) {
      groupForceSteps.add(step);
    }

    @Override
    public void frame(SystemState state) {
      states.add(state);
    }

    @Override
    public void output(ScriptStage.Output stage, SystemState state) {
      states.add(state);
    }

    StepEnergies first() {
      return lines.get(0);
    }

    StepEnergies last() {
      return lines.get(lines.size() - 1);
    }

    SystemState end() {
      return states.get(states.size() - 1);
    }

    double range(ToDoubleFunction<StepEnergies> column) {
      DoubleSummaryStatistics values = lines.stream().mapToDouble(column).summaryStatistics();
      return values.getMax() - values.getMin();
    }
  }

  /** The sample with some keywords replaced; each is a string or a list of strings. */
  static SampleSimulation of(Object... overrides) {
    return from(MdRun.sample(), overrides);
  }

  static SampleSimulation from(Path config, Object... overrides) {
    List<String> all =
        Arrays.stream(overrides)
            .flatMap(each -> each instanceof List<?> list ? list.stream() : Stream.of(each))
            .map(Object::toString)
            .toList();
    return new SampleSimulation(
        SimulationLoader.load(config, all, OptionalInt.of(0), 1, warning -> {}));
  }

  MolecularSystem system() {
    return simulation.system();
  }

  SampleSimulation with(
      List<BondedTerms> bonded, PeriodicCell cell, ExternalConstraints externalConstraints) {
    MolecularSystem old = system();
    MolecularSystem system =
        new MolecularSystem(
            old.atoms(),
            bonded,
            old.exclusions(),
            old.lennardJones(),
            old.groupLeader(),
            old.lonePairs(),
            cell,
            externalConstraints);
    SystemState start = simulation.start();
    return with(
        system,
        new SystemState(0, start.positions(), start.velocities(), cell, start.strainRate()));
  }

  SampleSimulation constrained(ExternalConstraints externalConstraints) {
    return with(system().bonded(), system().cell(), externalConstraints);
  }

  SampleSimulation at(double[] positions) {
    return with(
        system(),
        new SystemState(0, positions, simulation.velocities(), system().cell(), new double[3]));
  }

  private SampleSimulation with(MolecularSystem system, SystemState start) {
    return new SampleSimulation(
        new Simulation(
            system,
            simulation.nonbonded(),
            simulation.dynamics(),
            start,
            simulation.stages(),
            simulation.schedule()));
  }

  SampleSimulation framedEvery(int steps) {
    return new SampleSimulation(
        new Simulation(
            system(),
            simulation.nonbonded(),
            simulation.dynamics(),
            simulation.start(),
            simulation.stages(),
            new OutputSchedule(steps, 0, steps, List.of())));
  }

  Result evaluate() {
    return run(new ScriptStage.Run(0, PLAIN));
  }

  /** Runs some stages in double precision. */
  Result run(ScriptStage... stages) {
    return run(MdRun.on("torus:1", 1, "none").chaos(1), KernelSelector.Kind.SCALAR, stages);
  }

  Result run(Settings settings, KernelSelector.Kind kernel, ScriptStage... stages) {
    List<ScriptStage> script = new ArrayList<>(List.of(stages));
    script.add(new ScriptStage.Output("end"));
    Simulation whole =
        new Simulation(
            system(),
            simulation.nonbonded(),
            simulation.dynamics(),
            simulation.start(),
            script,
            simulation.schedule());
    Result result =
        new Result(new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    Runs.run(
        settings,
        job -> {
          new SimulationDriver(job, () -> whole, kernel)
              .run(() -> result, () -> RunningScript.NONE, result.firstForces()::add);
          return result;
        });
    return result;
  }

  Thermostat.Langevin bath(double kelvin, double dampingPerPs) {
    double[] damping = new double[system().atoms().count()];
    Arrays.fill(damping, dampingPerPs);
    return new Thermostat.Langevin(kelvin, damping);
  }

  /** Two fixed atoms, two restraints that pull, and a wall that the outer atoms touch. */
  ExternalConstraints everyExternalConstraint() {
    double[] positions = simulation.positions();
    double[] reference = new double[6];
    Arrays.setAll(reference, i -> positions[3 * 8 + i] + 0.3 * (i - 2));
    PositionRestraints restraints =
        new PositionRestraints(
            new int[] {8, 9}, new double[] {2, 5}, reference, 2, new boolean[] {true, false, true});
    SphericalWall wall = new SphericalWall(Arrays.copyOfRange(positions, 24, 27), 3, 0.1, 3);
    return new ExternalConstraints(
        new int[] {0, 19}, true, restraints, List.of(wall), List.of(), null);
  }
}
