package dev.chareot.apps.internal.md.output;

import dev.chareot.apps.internal.md.system.AtomProperties;
import dev.chareot.apps.internal.md.system.NonbondedSettings;
import dev.chareot.apps.internal.md.system.OutputChanges;
import dev.chareot.apps.internal.md.system.PeriodicCell;
import dev.chareot.apps.internal.md.system.Simulation;
import dev.chareot.apps.internal.md.system.StageConditions;
import dev.chareot.apps.internal.md.system.Thermostat;
import java.io.PrintStream;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Prints the {@code Info:} lines from which scripts for NAMD's logs take a job's settings. */
final class LogHeader {
  private final PrintStream out;

  private LogHeader(PrintStream out) {
    this.out = out;
  }

  /** Prints the settings that hold in the first run or minimisation. */
  static void print(
      PrintStream out, Simulation simulation, OutputSettings output, StageConditions first) {
    LogHeader header = new LogHeader(out);
    header.steps(simulation, output.log(), first.output());
    header.cell(simulation.start().cell());
    if (output.files() != null) {
      header.files(
          output.files().with(first.output()), first.output().numbered(simulation.start().step()));
    }
    header.conditions(first);
    header.forces(simulation.nonbonded());
    header.setting("RANDOM NUMBER SEED", simulation.dynamics().seed());
    header.structure(simulation.system().atoms());
  }

  private void steps(Simulation simulation, LogSettings log, OutputChanges changes) {
    setting("TIMESTEP", Figures.of(simulation.dynamics().timestepFs()));
    // As in NAMD, this is the step at which the job ends.
    setting("NUMBER OF STEPS", simulation.lastStep());
    setting("STEPS PER CYCLE", simulation.dynamics().stepsPerCycle());
    setting("FIRST TIMESTEP", changes.numbered(simulation.start().step()));
    setting("ENERGY OUTPUT STEPS", log.energiesEvery(changes));
    if (log.timingEvery() > 0) {
      setting("TIMING OUTPUT STEPS", log.timingEvery());
    }
  }

  private void cell(PeriodicCell cell) {
    int[] periodic = IntStream.range(0, 3).filter(cell::periodic).toArray();
    for (int index : periodic) {
      setting("PERIODIC CELL BASIS " + (index + 1), Figures.of(cell.vector(index)));
    }
    if (periodic.length > 0) {
      setting("PERIODIC CELL CENTER", Figures.of(cell.origin()));
    }
  }

  private void files(FileSettings files, int firstStep) {
    int every = files.positions().every();
    series("DCD", files.positions());
    if (every > 0) {
      setting("DCD FIRST STEP", (firstStep / every + 1L) * every);
    }
    series("VELOCITY DCD", files.velocities());
    series("XST", files.cells());
    series("RESTART", files.restarts());
  }

  private void series(String name, FileSettings.Series series) {
    if (series.every() > 0) {
      setting(name + " FILENAME", series.path());
      setting(name + " FREQUENCY", series.every());
    }
  }

  private void conditions(StageConditions conditions) {
    Thermostat thermostat =
        conditions.thermostat() instanceof Thermostat.CoupledLangevin both
            ? both.bath()
            : conditions.thermostat();
    if (thermostat instanceof Thermostat.Langevin bath) {
      setting("LANGEVIN TEMPERATURE", Figures.of(bath.kelvin()));
    }
    if (conditions.piston() != null) {
      out.println(
          "Info:        TARGET PRESSURE IS "
              + Figures.of(conditions.piston().targetBar())
              + " BAR");
    }
  }

  private void forces(NonbondedSettings nonbonded) {
    setting("CUTOFF", Figures.of(nonbonded.cutoff()));
    if (nonbonded.pme() != null) {
      setting(
          "PME GRID DIMENSIONS",
          Figures.of(Arrays.stream(nonbonded.pme().grid()).asDoubleStream().toArray()));
    }
  }

  private void structure(AtomProperties atoms) {
    out.println("Info: STRUCTURE SUMMARY:");
    out.println("Info: " + atoms.count() + " ATOMS");
    out.println("Info: TOTAL MASS = " + Figures.of(Arrays.stream(atoms.mass()).sum()) + " amu");
    out.println("Info: TOTAL CHARGE = " + Figures.of(Arrays.stream(atoms.charge()).sum()) + " e");
  }

  private void setting(String name, Object value) {
    out.println("Info: %-22s %s".formatted(name, value));
  }
}
