package dev.chareot.apps.internal.md.input.config;

import dev.chareot.apps.internal.md.system.MomentumRemoval;
import dev.chareot.apps.internal.md.system.PeriodicCell;
import dev.chareot.apps.internal.md.system.PistonSettings;
import dev.chareot.apps.internal.md.system.ScriptStage;
import dev.chareot.apps.internal.md.system.StageConditions;
import dev.chareot.apps.internal.md.system.Thermostat;
import dev.chareot.apps.internal.md.system.VelocityReassignment;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads the keywords of the thermostats and the barostat, which may change between stages. */
public final class ConditionKeywords {
  private ConditionKeywords() {}

  /**
   * Reads the conditions. Where they are needed, {@code damping} gives each atom's Langevin
   * friction, and {@code coupling} its coefficient of temperature coupling.
   */
  public static StageConditions read(
      NamdConfig config,
      PeriodicCell cell,
      Supplier<double[]> damping,
      Supplier<double[]> coupling) {
    return new StageConditions(
        thermostat(config, damping, coupling),
        reassignment(config),
        config.isOn("langevinPiston") ? piston(config, cell) : null,
        config.find("constraintScaling").map(ConfigSetting::notNegative).orElse(1.0),
        config.isOn("fixedAtoms"),
        config.find("consForceScaling").map(ConfigSetting::real).orElse(1.0));
  }

  /** Checks the keywords that hold for the whole job against its cell and its stages. */
  public static void checkJob(
      NamdConfig config, PeriodicCell cell, List<ScriptStage> stages, Consumer<String> warnings) {
    for (String feature : List.of("LJcorrection", "LJcorrectionAlt")) {
      if (config.isOn(feature)) {
        requireVolume(config, feature, cell);
      }
    }
    if (RunKeywords.momentumRemoval(config) == MomentumRemoval.NONE) {
      if (config.isOn("zeroMomentum")) {
        warnings.accept("zeroMomentum has no effect without PME, as in NAMD");
      }
    } else if (stages.stream().anyMatch(ConditionKeywords::runsWithFixedAtoms)) {
      throw config.required("zeroMomentum").refuse("and fixedAtoms cannot both be on in a run");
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

  /**
   * Refuses two thermostats at once, but for Langevin dynamics with temperature coupling.
   * Reassignment may accompany any but stochastic rescaling.
   */
  private static void requireOneThermostat(NamdConfig config) {
    List<String> on = new ArrayList<>(List.of("langevin", "tCouple", "stochRescale"));
    on.removeIf(keyword -> !config.isOn(keyword));
    if (on.contains("langevin")) {
      on.remove("tCouple");
    }
    if (config.integer("rescaleFreq", 0, 0) > 0) {
      on.add("rescaleFreq");
    }
    if (config.isOn("stochRescale") && config.integer("reassignFreq", 0, 0) > 0) {
      on.add("reassignFreq");
    }
    if (on.size() > 1) {
      throw config.required(on.get(1)).refuse("and " + on.get(0) + " cannot both be on");
    }
  }

  private static Thermostat thermostat(
      NamdConfig config, Supplier<double[]> damping, Supplier<double[]> coupling) {
    requireOneThermostat(config);
    Thermostat.WeakCoupling coupled =
        config.isOn("tCouple")
            ? new Thermostat.WeakCoupling(
                config.neededBy("tCouple", "tCoupleTemp").notNegative(), coupling.get())
            : null;
    if (config.isOn("langevin")) {
      Thermostat.Langevin bath =
          new Thermostat.Langevin(
              config.neededBy("langevin", "langevinTemp").notNegative(), damping.get());
      return coupled == null ? bath : new Thermostat.CoupledLangevin(bath, coupled);
    }
    if (config.isOn("stochRescale")) {
      return new Thermostat.StochasticRescale(
          config.integer("stochRescaleFreq", 1, RunKeywords.stepsPerCycle(config)),
          config.neededBy("stochRescale", "stochRescaleTemp").notNegative(),
          config.neededBy("stochRescale", "stochRescalePeriod").positive());
    }
    if (coupled != null) {
      return coupled;
    }
    int rescaleEvery = config.integer("rescaleFreq", 0, 0);
    if (rescaleEvery > 0) {
      return new Thermostat.Rescale(rescaleEvery, target(config, "rescaleFreq", "rescaleTemp"));
    }
    return new Thermostat.None();
  }

  private static @Nullable VelocityReassignment reassignment(NamdConfig config) {
    int every = config.integer("reassignFreq", 0, 0);
    if (every == 0) {
      return null;
    }
    return new VelocityReassignment(
        every,
        target(config, "reassignFreq", "reassignTemp"),
        config.find("reassignIncr").map(ConfigSetting::real).orElse(0.0),
        config.find("reassignHold").map(ConfigSetting::notNegative).orElse(0.0));
  }

  /** Reads a target temperature, which defaults to the initial {@code temperature}. */
  private static double target(NamdConfig config, String feature, String keyword) {
    return config
        .find(keyword)
        .or(() -> config.find("temperature"))
        .orElseGet(() -> config.neededBy(feature, keyword))
        .notNegative();
  }

  private static PistonSettings piston(NamdConfig config, PeriodicCell cell) {
    String feature = "langevinPiston";
    requireVolume(config, feature, cell);
    return new PistonSettings(
        config.neededBy(feature, "langevinPistonTarget").real(),
        surfaceTension(config, cell),
        config.neededBy(feature, "langevinPistonPeriod").positive(),
        config.neededBy(feature, "langevinPistonDecay").positive(),
        config.neededBy(feature, "langevinPistonTemp").positive(),
        coupling(config));
  }

  private static double surfaceTension(NamdConfig config, PeriodicCell cell) {
    ConfigSetting tension = config.find("surfaceTensionTarget").orElse(null);
    if (tension == null || tension.real() == 0) {
      return 0;
    }
    if (!config.isOn("useFlexibleCell")) {
      throw tension.refuse("needs useFlexibleCell");
    }
    if (config.isOn("useConstantArea")) {
      throw tension.refuse("cannot be combined with useConstantArea");
    }
    if (cell.vector(2)[2] <= 0) {
      throw tension.refuse("needs a cellBasisVector3 with a positive z");
    }
    return tension.real();
  }

  private static PistonSettings.Coupling coupling(NamdConfig config) {
    boolean flexible = config.isOn("useFlexibleCell");
    boolean ratio = config.isOn("useConstantRatio");
    boolean area = config.isOn("useConstantArea");
    if (ratio && area) {
      throw config.required("useConstantArea").refuse("and useConstantRatio cannot both be on");
    }
    if (!ratio && !area) {
      return flexible ? PistonSettings.Coupling.FLEXIBLE : PistonSettings.Coupling.ISOTROPIC;
    }
    if (!flexible) {
      throw config
          .required(area ? "useConstantArea" : "useConstantRatio")
          .refuse("needs useFlexibleCell");
    }
    return area ? PistonSettings.Coupling.CONSTANT_AREA : PistonSettings.Coupling.CONSTANT_RATIO;
  }
}
