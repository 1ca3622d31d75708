package dev.chareot.apps.internal.md;

import dev.chareot.apps.internal.md.output.Figures;
import dev.chareot.apps.internal.md.system.PhysicalConstants;
import dev.chareot.apps.internal.md.system.PistonSettings;
import dev.chareot.apps.internal.md.system.ScriptStage;
import dev.chareot.apps.internal.md.system.Simulation;
import dev.chareot.apps.internal.md.system.StageConditions;
import dev.chareot.apps.internal.md.system.Thermostat;
import dev.chareot.apps.internal.md.system.VelocityReassignment;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Puts the stages of a job into words. */
final class StagesText {
  private final Simulation simulation;
  private int step;
  private int renumbering;

  private StagesText(Simulation simulation) {
    this.simulation = simulation;
    this.step = simulation.start().step();
  }

  static List<JobDescription.Stage> of(Simulation simulation) {
    StagesText text = new StagesText(simulation);
    List<JobDescription.Stage> stages = new ArrayList<>();
    for (ScriptStage stage : simulation.stages()) {
      if (!(stage instanceof ScriptStage.Resume)) {
        stages.add(text.describe(stage));
        text.step += stage.steps();
      }
    }
    return stages;
  }

  private JobDescription.Stage describe(ScriptStage stage) {
    StageConditions conditions = ScriptStage.conditionsOf(stage).orElse(null);
    if (conditions == null) {
      return new JobDescription.Stage(command(stage), step + renumbering, 0, 0, "", List.of());
    }
    renumbering = conditions.output().renumbering();
    int steps = stage.steps();
    if (stage instanceof ScriptStage.Minimize) {
      return new JobDescription.Stage(
          "minimize " + steps, step + renumbering, steps, 0, "", external(conditions));
    }
    List<String> details = new ArrayList<>(thermostats(conditions));
    boolean thermal = !details.isEmpty();
    PistonSettings piston = conditions.piston();
    if (piston != null) {
      details.add(piston(piston));
    }
    details.addAll(external(conditions));
    String ensemble = piston == null ? (thermal ? "NVT" : "NVE") : (thermal ? "NPT" : "NPH");
    double picoseconds = steps * simulation.dynamics().timestepFs() * PhysicalConstants.PS_PER_FS;
    return new JobDescription.Stage(
        "run " + steps, step + renumbering, steps, picoseconds, ensemble, details);
  }

  private static String command(ScriptStage stage) {
    if (stage instanceof ScriptStage.ReinitVelocities draw) {
      return "reinitvels " + Figures.of(draw.kelvin());
    }
    if (stage instanceof ScriptStage.RescaleVelocities scale) {
      return "rescalevels " + Figures.of(scale.factor());
    }
    return stage instanceof ScriptStage.Output output
        ? "output " + output.name()
        : "whatever the script then decides";
  }

  private static List<String> thermostats(StageConditions conditions) {
    List<String> words = new ArrayList<>(words(conditions.thermostat()));
    VelocityReassignment reassignment = conditions.reassignment();
    if (reassignment != null) {
      String ramp =
          reassignment.increment() == 0 ? "" : ", changing by " + kelvin(reassignment.increment());
      words.add(
          "new velocities every %d steps at %s%s"
              .formatted(reassignment.every(), kelvin(reassignment.kelvin()), ramp));
    }
    return words;
  }

  private static List<String> words(Thermostat thermostat) {
    if (thermostat instanceof Thermostat.CoupledLangevin both) {
      return Stream.of(both.bath(), both.coupling()).flatMap(part -> words(part).stream()).toList();
    }
    if (thermostat instanceof Thermostat.Langevin bath) {
      return List.of("Langevin at " + kelvin(bath.kelvin()));
    }
    if (thermostat instanceof Thermostat.StochasticRescale bath) {
      return List.of("stochastic rescaling to " + kelvin(bath.kelvin()));
    }
    if (thermostat instanceof Thermostat.WeakCoupling bath) {
      return List.of("coupling to " + kelvin(bath.kelvin()));
    }
    return thermostat instanceof Thermostat.Rescale bath
        ? List.of("rescaling to " + kelvin(bath.kelvin()))
        : List.of();
  }

  private static String kelvin(double kelvin) {
    return Figures.of(kelvin) + " K";
  }

  private static String piston(PistonSettings piston) {
    String shape = piston.coupling().name().toLowerCase(Locale.ROOT).replace('_', '-');
    String tension =
        piston.surfaceTension() == 0
            ? ""
            : " and " + Figures.of(piston.surfaceTension()) + " dyn/cm";
    return shape + " piston at " + Figures.of(piston.targetBar()) + " bar" + tension;
  }

  private List<String> external(StageConditions conditions) {
    List<String> words = new ArrayList<>();
    if (conditions.holdsFixedAtoms()) {
      words.add("fixed atoms");
    }
    if (simulation.system().externalConstraints().restraints().atoms().length > 0) {
      words.add("restraints times " + Figures.of(conditions.restraintScale()));
    }
    if (conditions.constantForceScale() != 1) {
      words.add("constant forces times " + Figures.of(conditions.constantForceScale()));
    }
    if (conditions.electricField() != null) {
      words.add("electric field " + Figures.of(conditions.electricField().amplitude()));
    }
    return words;
  }
}
