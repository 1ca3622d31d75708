package dev.chareot.apps.internal.md;

import dev.chareot.apps.internal.Runs;
import dev.chareot.apps.internal.md.chares.Engine;
import dev.chareot.apps.internal.md.input.SimulationLoader;
import dev.chareot.apps.internal.md.nonbonded.Kernels;
import dev.chareot.apps.internal.md.output.StepEnergies;
import dev.chareot.apps.internal.md.system.Anchors;
import dev.chareot.apps.internal.md.system.BondedTerms;
import dev.chareot.apps.internal.md.system.Cell;
import dev.chareot.apps.internal.md.system.Conditions;
import dev.chareot.apps.internal.md.system.Measurement;
import dev.chareot.apps.internal.md.system.MolecularSystem;
import dev.chareot.apps.internal.md.system.Recorder;
import dev.chareot.apps.internal.md.system.Restraints;
import dev.chareot.apps.internal.md.system.Schedule;
import dev.chareot.apps.internal.md.system.Simulation;
import dev.chareot.apps.internal.md.system.SphericalWall;
import dev.chareot.apps.internal.md.system.Stage;
import dev.chareot.apps.internal.md.system.State;
import dev.chareot.apps.internal.md.system.Thermostat;
import dev.chareot.runtime.Settings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** A simulation of the sample job, changed in code, and all that the engine hands out for it. */
record Trial(Simulation simulation) {
  /** Its faces run through the molecule. */
  static final List<String> SKEWED_CELL =
      List.of(
          "cellBasisVector1=27 1 0",
          "cellBasisVector2=6 20 2",
          "cellBasisVector3=-3 4 29",
          "cellOrigin=12 -9 15");

  static final List<String> PME =
      List.of("PME=yes", "PMEGridSizeX=28", "PMEGridSizeY=21", "PMEGridSizeZ=30");

  static final Conditions PLAIN = new Conditions(new Thermostat.None(), null, null, 1, true);

  /** What a run gave. Its states are the frames, and then the last. */
  record Result(List<StepEnergies> lines, List<State> states, List<double[]> firstForces)
      implements Recorder {
    @Override
    public Progress progress() {
      throw new AssertionError("a trial takes no checkpoints");
    }

    @Override
    public void resume(Progress progress, int step, int stepsLeft) {}

    @Override
    public void skipTimeUntil(int step) {}

    @Override
    public void begin(Stage stage, int step) {}

    @Override
    public void energies(Measurement measurement) {
      lines.add(StepEnergies.of(measurement));
    }

    @Override
    public void frame(State state) {
      states.add(state);
    }

    @Override
    public void output(Stage.Output stage, State state) {
      states.add(state);
    }

    StepEnergies first() {
      return lines.get(0);
    }

    StepEnergies last() {
      return lines.get(lines.size() - 1);
    }

    State end() {
      return states.get(states.size() - 1);
    }

    double range(ToDoubleFunction<StepEnergies> column) {
      DoubleSummaryStatistics values = lines.stream().mapToDouble(column).summaryStatistics();
      return values.getMax() - values.getMin();
    }
  }

  /** The sample with some keywords replaced; each is a string or a list of strings. */
  static Trial of(Object... overrides) {
    List<String> all =
        Arrays.stream(overrides)
            .flatMap(each -> each instanceof List<?> list ? list.stream() : Stream.of(each))
            .map(Object::toString)
            .toList();
    return new Trial(
        SimulationLoader.load(MdRun.sample(), all, OptionalInt.of(0), 1, warning -> {}));
  }

  MolecularSystem system() {
    return simulation.system();
  }

  Trial with(List<BondedTerms> bonded, Cell cell, Anchors anchors) {
    MolecularSystem old = system();
    MolecularSystem system =
        new MolecularSystem(
            old.atoms(),
            bonded,
            old.exclusions(),
            old.lennardJones(),
            old.groupLeader(),
            cell,
            anchors);
    State start = simulation.start();
    return with(
        system, new State(0, start.positions(), start.velocities(), cell, start.strainRate()));
  }

  Trial anchored(Anchors anchors) {
    return with(system().bonded(), system().cell(), anchors);
  }

  Trial at(double[] positions) {
    return with(
        system(), new State(0, positions, simulation.velocities(), system().cell(), new double[3]));
  }

  private Trial with(MolecularSystem system, State start) {
    return new Trial(
        new Simulation(
            system,
            simulation.nonbonded(),
            simulation.dynamics(),
            start,
            simulation.stages(),
            simulation.schedule()));
  }

  Trial framedEvery(int steps) {
    return new Trial(
        new Simulation(
            system(),
            simulation.nonbonded(),
            simulation.dynamics(),
            simulation.start(),
            simulation.stages(),
            new Schedule(steps, List.of(steps))));
  }

  Result evaluate() {
    return run(new Stage.Run(0, PLAIN));
  }

  /** Runs some stages in double precision. */
  Result run(Stage... stages) {
    return run(MdRun.on("torus:1", 1, "none").chaos(1), Kernels.Kind.SCALAR, stages);
  }

  Result run(Settings settings, Kernels.Kind kernel, Stage... stages) {
    List<Stage> script = new ArrayList<>(List.of(stages));
    script.add(new Stage.Output("end"));
    Simulation whole =
        new Simulation(
            system(),
            simulation.nonbonded(),
            simulation.dynamics(),
            simulation.start(),
            script,
            simulation.schedule());
    Result result = new Result(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    Runs.run(
        settings,
        job -> {
          new Engine(job, whole, kernel).run(result, result.firstForces()::add);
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
  Anchors everyAnchor() {
    double[] positions = simulation.positions();
    double[] reference = new double[6];
    Arrays.setAll(reference, i -> positions[3 * 8 + i] + 0.3 * (i - 2));
    Restraints restraints =
        new Restraints(
            new int[] {8, 9}, new double[] {2, 5}, reference, 2, new boolean[] {true, false, true});
    SphericalWall wall = new SphericalWall(Arrays.copyOfRange(positions, 24, 27), 3, 0.1, 3);
    return new Anchors(new int[] {0, 19}, true, restraints, List.of(wall));
  }
}
