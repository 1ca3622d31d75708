package dev.chareot.apps.internal.md.input.config;

import dev.chareot.apps.internal.md.system.ElectricField;
import dev.chareot.apps.internal.md.system.MomentumRemoval;
import dev.chareot.apps.internal.md.system.PeriodicCell;
import dev.chareot.apps.internal.md.system.PistonSettings;
import dev.chareot.apps.internal.md.system.RigidBondSettings;
import dev.chareot.apps.internal.md.system.ScriptStage;
import dev.chareot.apps.internal.md.system.StageConditions;
import dev.chareot.apps.internal.md.system.Thermostat;
import dev.chareot.apps.internal.md.system.VelocityReassignment;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads the keywords of the thermostats, the barostat and the field, which may change between
 * stages.
 */
public final class ConditionKeywords {
  private ConditionKeywords() {}

  /**
   * Reads the conditions. Where they are needed, {@code damping} gives each atom's Langevin
   * friction, and {@code coupling} its coefficient of temperature coupling.
   */
  public static StageConditions read(
      NamdConfig config,
      Supplier<PeriodicCell> cell,
      Supplier<double[]> damping,
      Supplier<double[]> coupling) {
    Supplier<Thermostat> thermostat =
        config.blockers().attempt(() -> thermostat(config, damping, coupling));
    PistonSettings piston = config.isOn("langevinPiston") ? piston(config, cell.get()) : null;
    return new StageConditions(
        thermostat.get(),
        reassignment(config),
        piston,
        config.real("constraintScaling", 1),
        config.isOn("fixedAtoms"),
        config.real("consForceScaling", 1),
        config.isOn("eFieldOn") ? electricField(config) : null);
  }

  private static ElectricField electricField(NamdConfig config) {
    return new ElectricField(
        config.required("eField").vector(),
        config.real("eFieldFreq", 0),
        config.real("eFieldPhase", 0));
  }

  /** Checks the keywords that hold for the whole job against its cell and its stages. */
  public static void checkJob(
      NamdConfig config,
      Supplier<PeriodicCell> cell,
      Supplier<List<ScriptStage>> stages,
      Consumer<String> warnings) {
    for (String feature : List.of("LJcorrection", "LJcorrectionAlt")) {
      config.blockers().check(() -> checkTailCorrection(config, feature, cell));
    }
    config.blockers().check(() -> checkNormalizedField(config, cell));
    config.blockers().check(() -> checkZeroMomentum(config, stages, warnings));
  }

  private static void checkTailCorrection(
      NamdConfig config, String feature, Supplier<PeriodicCell> cell) {
    if (config.isOn(feature)) {
      requireVolume(config, feature, cell.get());
    }
  }

  private static void checkNormalizedField(NamdConfig config, Supplier<PeriodicCell> cell) {
    if (config.isOn("eFieldOn") && config.isOn("eFieldNormalized")) {
      requireVolume(config, "eFieldNormalized", cell.get());
    }
  }

  private static void checkZeroMomentum(
      NamdConfig config, Supplier<List<ScriptStage>> stages, Consumer<String> warnings) {
    if (RunKeywords.momentumRemoval(config) == MomentumRemoval.NONE) {
      if (config.isOn("zeroMomentum")) {
        warnings.accept("zeroMomentum has no effect without PME, as in NAMD");
      }
    } else if (stages.get().stream().anyMatch(ConditionKeywords::runsWithFixedAtoms)) {
      throw config.required("zeroMomentum").refuse("and fixedAtoms cannot both be on in a run");
    }
  }

  /** Checks a change of {@code fixedAtoms} between stages against the settings at the start. */
  static void checkFixedAtoms(NamdConfig config, ConfigSetting later) {
    boolean fixes = config.isOn("fixedAtoms");
    if (later.flag() && !fixes) {
      throw later.refuse("can only be switched on again if it was on at the start");
    }
    if (fixes && !later.flag() && !config.isOn("fixedAtomsForces")) {
      throw later.refuse(
          "can only be switched off with 'fixedAtomsForces on' at the start, as in NAMD");
    }
  }

  private static boolean runsWithFixedAtoms(ScriptStage stage) {
    return stage instanceof ScriptStage.Run run
        && run.steps() > 0
        && run.conditions().holdsFixedAtoms();
  }

  private static void requireVolume(NamdConfig config, String feature, PeriodicCell cell) {
    if (cell.volume() == 0) {
      throw config.required(feature).refuse("needs a cell that is periodic in three directions");
    }
  }

  private static Thermostat thermostat(
      NamdConfig config, Supplier<double[]> damping, Supplier<double[]> coupling) {

    Thermostat.WeakCoupling coupled =
        config.isOn("tCouple")
            ? new Thermostat.WeakCoupling(config.required("tCoupleTemp").real(), coupling.get())
            : null;
    if (config.isOn("langevin")) {
      Thermostat.Langevin bath =
          new Thermostat.Langevin(config.required("langevinTemp").real(), damping.get());
      return coupled == null ? bath : new Thermostat.CoupledLangevin(bath, coupled);
    }
    if (config.isOn("stochRescale")) {
      return new Thermostat.StochasticRescale(
          config.integer("stochRescaleFreq", RunKeywords.stepsPerCycle(config)),
          config.required("stochRescaleTemp").real(),
          config.required("stochRescalePeriod").real());
    }
    if (coupled != null) {
      return coupled;
    }
    int rescaleEvery = config.integer("rescaleFreq", 0);
    if (rescaleEvery > 0) {
      return new Thermostat.Rescale(rescaleEvery, target(config, "rescaleTemp"));
    }
    return new Thermostat.None();
  }

  private static @Nullable VelocityReassignment reassignment(NamdConfig config) {
    int every = config.integer("reassignFreq", 0);
    if (every == 0) {
      return null;
    }
    return new VelocityReassignment(
        every,
        target(config, "reassignTemp"),
        config.real("reassignIncr", 0),
        config.real("reassignHold", 0));
  }

  /** Reads a target temperature, which defaults to the initial {@code temperature}. */
  private static double target(NamdConfig config, String keyword) {
    return config.find(keyword).orElseGet(() -> config.required("temperature")).real();
  }

  private static PistonSettings piston(NamdConfig config, PeriodicCell cell) {
    requireVolume(config, "langevinPiston", cell);
    return new PistonSettings(
        config.required("langevinPistonTarget").real(),
        surfaceTension(config, cell),
        config.required("langevinPistonPeriod").real(),
        config.required("langevinPistonDecay").real(),
        config.required("langevinPistonTemp").real(),
        coupling(config),
        config.isOn("useGroupPressure")
            || RunKeywords.rigidBonds(config).scope() != RigidBondSettings.Scope.NONE);
  }

  private static double surfaceTension(NamdConfig config, PeriodicCell cell) {
    double tension = config.real("surfaceTensionTarget", 0);
    if (tension != 0 && cell.vector(2)[2] <= 0) {
      throw config
          .required("surfaceTensionTarget")
          .refuse("needs a cellBasisVector3 with a positive z");
    }
    return tension;
  }

  private static PistonSettings.Coupling coupling(NamdConfig config) {
    if (config.isOn("useConstantArea")) {
      return PistonSettings.Coupling.CONSTANT_AREA;
    }
    if (config.isOn("useConstantRatio")) {
      return PistonSettings.Coupling.CONSTANT_RATIO;
    }
    return config.isOn("useFlexibleCell")
        ? PistonSettings.Coupling.FLEXIBLE
        : PistonSettings.Coupling.ISOTROPIC;
  }
}
