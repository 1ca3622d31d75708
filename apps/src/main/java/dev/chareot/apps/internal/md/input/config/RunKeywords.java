package dev.chareot.apps.internal.md.input.config;

import dev.chareot.apps.internal.md.input.structure.ExclusionPolicy;
import dev.chareot.apps.internal.md.input.text.InputLine;
import dev.chareot.apps.internal.md.system.DynamicsSettings;
import dev.chareot.apps.internal.md.system.MomentumRemoval;
import dev.chareot.apps.internal.md.system.NonbondedSettings;
import dev.chareot.apps.internal.md.system.PmeSettings;
import dev.chareot.apps.internal.md.system.RigidBondSettings;
import dev.chareot.apps.internal.md.system.TailCorrection;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads the keywords of the integrator and the nonbonded forces, with NAMD's defaults and limits.
 */
public final class RunKeywords {
  private static final int DEFAULT_STEPS_PER_CYCLE = 20;
  private static final double DEFAULT_RIGID_TOLERANCE = 1e-8;
  private static final int DEFAULT_RIGID_ITERATIONS = 100;

  private RunKeywords() {}

  public static ExclusionPolicy exclusionPolicy(NamdConfig config) {
    ConfigSetting exclude = config.required("exclude");
    return switch (ConfigSetting.fold(exclude.value())) {
      case "none" -> ExclusionPolicy.NONE;
      case "1-2" -> ExclusionPolicy.ONE_TWO;
      case "1-3" -> ExclusionPolicy.ONE_THREE;
      case "1-4" -> ExclusionPolicy.ONE_FOUR;
      case "scaled1-4" -> ExclusionPolicy.SCALED_ONE_FOUR;
      default ->
          throw exclude.refuse(
              "must be none, 1-2, 1-3, 1-4 or scaled1-4, not " + InputLine.quote(exclude.value()));
    };
  }

  public static NonbondedSettings nonbonded(
      NamdConfig config, @Nullable PmeSettings pme, Consumer<String> warnings) {
    double cutoff = config.required("cutoff").positive();
    boolean switching = config.flag("switching", true);
    return new NonbondedSettings(
        cutoff,
        switching,
        switching ? switchDistance(config, cutoff) : cutoff,
        config.find("pairlistdist").map(given -> pairListDistance(given, cutoff)).orElse(cutoff),
        scale14(config, warnings),
        config.find("dielectric").map(ConfigSetting::positive).orElse(1.0),
        switching && config.isOn("vdwForceSwitching"),
        tailCorrection(config),
        pme);
  }

  private static TailCorrection tailCorrection(NamdConfig config) {
    if (!config.isOn("LJcorrectionAlt")) {
      return config.isOn("LJcorrection") ? TailCorrection.MEAN_PAIR : TailCorrection.NONE;
    }
    if (config.isOn("LJcorrection")) {
      throw config.required("LJcorrectionAlt").refuse("and LJcorrection cannot both be on");
    }
    return TailCorrection.ALL_PAIRS;
  }

  private static double switchDistance(NamdConfig config, double cutoff) {
    ConfigSetting distance =
        config
            .find("switchdist")
            .orElseThrow(() -> config.refuse("switchdist is required unless switching is off"));
    if (distance.positive() >= cutoff) {
      throw distance.refuse(distance.value() + " must be below the cutoff of " + cutoff);
    }
    return distance.real();
  }

  private static double pairListDistance(ConfigSetting distance, double cutoff) {
    if (distance.real() < cutoff) {
      throw distance.refuse(distance.value() + " must be at least the cutoff of " + cutoff);
    }
    return distance.real();
  }

  private static double scale14(NamdConfig config, Consumer<String> warnings) {
    double scale = config.find("1-4scaling").map(ConfigSetting::notNegative).orElse(1.0);
    if (scale != 1 && exclusionPolicy(config) != ExclusionPolicy.SCALED_ONE_FOUR) {
      warnings.accept("1-4scaling has no effect unless exclude is scaled1-4");
      return 1;
    }
    return scale;
  }

  public static int firstStep(NamdConfig config) {
    return config.integer("firsttimestep", 0, 0);
  }

  /**
   * Reads the integrator's settings; {@code hasPiston} says whether any stage uses the barostat.
   */
  public static DynamicsSettings dynamics(NamdConfig config, long seed, boolean hasPiston) {

    RigidBondSettings rigid = rigidBonds(config);
    return new DynamicsSettings(
        config.find("timestep").map(ConfigSetting::positive).orElse(1.0),
        stepsPerCycle(config),
        config.find("margin").map(ConfigSetting::notNegative).orElse(0.0),
        !config.isOn("COMmotion"),
        momentumRemoval(config),
        nonbondedEvery(config),
        fullElectEvery(config),
        rigid,
        config.isOn("useGroupPressure")
            || (hasPiston && rigid.scope() != RigidBondSettings.Scope.NONE),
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
    return config.integer("stepsPerCycle", 1, DEFAULT_STEPS_PER_CYCLE);
  }

  static int nonbondedEvery(NamdConfig config) {
    return interval(config, "nonbondedFreq", 1);
  }

  /** FMAFrequency is the older name, which NAMD reads if the newer is not given. */
  static int fullElectEvery(NamdConfig config) {
    String keyword =
        config.find("fullElectFrequency").isPresent() ? "fullElectFrequency" : "FMAFrequency";
    int shorter = nonbondedEvery(config);
    return config.isOn("PME") ? interval(config, keyword, shorter) : shorter;
  }

  /**
   * Whether hydrogen groups are formed. NAMD forms none unless the pairs within them are excluded.
   */
  private static boolean hasHydrogenGroups(NamdConfig config) {
    ConfigSetting split = config.find("splitPatch").orElse(null);
    if (split != null
        && !Set.of("hydrogen", "position").contains(ConfigSetting.fold(split.value()))) {
      throw split.refuse("must be hydrogen or position, not " + InputLine.quote(split.value()));
    }
    ExclusionPolicy policy = exclusionPolicy(config);
    return (split == null || split.value().equalsIgnoreCase("hydrogen"))
        && policy != ExclusionPolicy.NONE
        && policy != ExclusionPolicy.ONE_TWO;
  }

  private static int interval(NamdConfig config, String keyword, int shorter) {
    int cycle = stepsPerCycle(config);
    int every = config.integer(keyword, 1, shorter);
    if (cycle % every != 0) {
      throw config.required(keyword).refuse(every + " must divide stepsPerCycle, " + cycle);
    }
    if (every % shorter != 0) {
      throw config.required(keyword).refuse(every + " must be a multiple of nonbondedFreq");
    }
    return every;
  }

  private static RigidBondSettings rigidBonds(NamdConfig config) {
    return new RigidBondSettings(
        config.find("rigidBonds").map(RunKeywords::rigidScope).orElse(RigidBondSettings.Scope.NONE),
        config.find("rigidTolerance").map(ConfigSetting::positive).orElse(DEFAULT_RIGID_TOLERANCE),
        config.integer("rigidIterations", 1, DEFAULT_RIGID_ITERATIONS));
  }

  private static RigidBondSettings.Scope rigidScope(ConfigSetting given) {
    return switch (ConfigSetting.fold(given.value())) {
      case "none" -> RigidBondSettings.Scope.NONE;
      case "water" -> RigidBondSettings.Scope.WATER;
      case "all" -> RigidBondSettings.Scope.ALL;
      default ->
          throw given.refuse("must be none, water or all, not " + InputLine.quote(given.value()));
    };
  }
}
