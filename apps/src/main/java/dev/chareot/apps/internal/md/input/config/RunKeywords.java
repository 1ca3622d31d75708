package dev.chareot.apps.internal.md.input.config;

import dev.chareot.apps.internal.md.input.structure.ExclusionPolicy;
import dev.chareot.apps.internal.md.system.DynamicsSettings;
import dev.chareot.apps.internal.md.system.MomentumRemoval;
import dev.chareot.apps.internal.md.system.NonbondedSettings;
import dev.chareot.apps.internal.md.system.PmeSettings;
import dev.chareot.apps.internal.md.system.RigidBondSettings;
import dev.chareot.apps.internal.md.system.TailCorrection;
import java.util.Locale;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads the keywords of the integrator and the nonbonded forces, with NAMD's defaults. */
public final class RunKeywords {
  private static final int DEFAULT_STEPS_PER_CYCLE = 20;
  private static final double DEFAULT_RIGID_TOLERANCE = 1e-8;
  private static final int DEFAULT_RIGID_ITERATIONS = 100;

  private RunKeywords() {}

  public static ExclusionPolicy exclusionPolicy(NamdConfig config) {
    return switch (ConfigSetting.fold(config.required("exclude").value())) {
      case "none" -> ExclusionPolicy.NONE;
      case "1-2" -> ExclusionPolicy.ONE_TWO;
      case "1-3" -> ExclusionPolicy.ONE_THREE;
      case "1-4" -> ExclusionPolicy.ONE_FOUR;
      default -> ExclusionPolicy.SCALED_ONE_FOUR;
    };
  }

  public static NonbondedSettings nonbonded(
      NamdConfig config, @Nullable PmeSettings pme, Consumer<String> warnings) {
    double cutoff = config.required("cutoff").real();
    boolean switching = config.flag("switching", true);
    return new NonbondedSettings(
        cutoff,
        switching,
        switching ? config.required("switchdist").real() : cutoff,
        config.real("pairlistdist", cutoff),
        scale14(config, warnings),
        config.real("dielectric", 1),
        switching && config.isOn("vdwForceSwitching"),
        tailCorrection(config),
        pme);
  }

  private static TailCorrection tailCorrection(NamdConfig config) {
    if (config.isOn("LJcorrectionAlt")) {
      return TailCorrection.ALL_PAIRS;
    }
    return config.isOn("LJcorrection") ? TailCorrection.MEAN_PAIR : TailCorrection.NONE;
  }

  private static double scale14(NamdConfig config, Consumer<String> warnings) {
    double scale = config.real("1-4scaling", 1);
    if (scale != 1 && exclusionPolicy(config) != ExclusionPolicy.SCALED_ONE_FOUR) {
      warnings.accept("1-4scaling has no effect unless exclude is scaled1-4");
      return 1;
    }
    return scale;
  }

  public static int firstStep(NamdConfig config) {
    return config.integer("firsttimestep", 0);
  }

  public static DynamicsSettings dynamics(NamdConfig config, long seed) {
    return new DynamicsSettings(
        config.real("timestep", 1),
        stepsPerCycle(config),
        config.real("margin", 0),
        !config.isOn("COMmotion"),
        momentumRemoval(config),
        nonbondedEvery(config),
        fullElectEvery(config),
        rigidBonds(config),
        hasHydrogenGroups(config),
        seed);
  }

  /** As in NAMD, the momentum is removed only where PME's forces act. */
  static MomentumRemoval momentumRemoval(NamdConfig config) {
    if (!config.isOn("zeroMomentum") || !config.isOn("PME")) {
      return MomentumRemoval.NONE;
    }
    return config.isOn("zeroMomentumAlt")
        ? MomentumRemoval.EQUAL_MOMENTUM
        : MomentumRemoval.EQUAL_VELOCITY;
  }

  static int stepsPerCycle(NamdConfig config) {
    return config.integer("stepsPerCycle", DEFAULT_STEPS_PER_CYCLE);
  }

  static int nonbondedEvery(NamdConfig config) {
    return config.integer("nonbondedFreq", 1);
  }

  static int fullElectEvery(NamdConfig config) {
    int shorter = nonbondedEvery(config);
    return config.isOn("PME") ? config.integer(fullElectKeyword(config), shorter) : shorter;
  }

  /** FMAFrequency is the older name, which NAMD reads if the newer is not given. */
  static String fullElectKeyword(NamdConfig config) {
    return config.find("fullElectFrequency").isPresent() ? "fullElectFrequency" : "FMAFrequency";
  }

  /**
   * Whether hydrogen groups are formed. NAMD forms none unless the pairs within them are excluded.
   */
  private static boolean hasHydrogenGroups(NamdConfig config) {
    ConfigSetting split = config.find("splitPatch").orElse(null);
    ExclusionPolicy policy = exclusionPolicy(config);
    return (split == null || split.value().equalsIgnoreCase("hydrogen"))
        && policy != ExclusionPolicy.NONE
        && policy != ExclusionPolicy.ONE_TWO;
  }

  static RigidBondSettings rigidBonds(NamdConfig config) {
    return new RigidBondSettings(
        config.find("rigidBonds").map(RunKeywords::rigidScope).orElse(RigidBondSettings.Scope.NONE),
        config.real("rigidTolerance", DEFAULT_RIGID_TOLERANCE),
        config.integer("rigidIterations", DEFAULT_RIGID_ITERATIONS));
  }

  private static RigidBondSettings.Scope rigidScope(ConfigSetting given) {
    return RigidBondSettings.Scope.valueOf(given.value().toUpperCase(Locale.ROOT));
  }
}
