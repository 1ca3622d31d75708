package dev.chareot.apps.internal.md.input.config;

import dev.chareot.apps.internal.md.input.text.InputLine;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Lists the settings that ask for something that is not implemented. */
final class SupportCheck {
  /** Unsupported variants of supported features, and when each would take effect. */
  private static final Map<String, Predicate<NamdConfig>> TAKES_EFFECT =
      Map.of(
          "MTSAlgorithm", config -> RunKeywords.fullElectEvery(config) > 1,
          "longSplitting",
              config -> RunKeywords.fullElectEvery(config) > RunKeywords.nonbondedEvery(config),
          "fixCellDims", whileOn("langevinPiston"),
          "excludeFromPressure", whileOn("langevinPiston"),
          "IMDwait", whileOn("IMDon"),
          "fixedAtomsForceOutput", whileOn("fixedAtoms"),
          "sphericalConstraints", whileOn("constraints"),
          "movingConstraints", whileOn("constraints"),
          "rotConstraints", whileOn("constraints"));

  /** These choose another format for the files of {@link #SYSTEM_FILES}. */
  private static final Set<String> FORMATS =
      Set.of("amber", "gromacs", "usePluginIO", "useCompressedPsf");

  private static final List<String> SYSTEM_FILES =
      List.of("structure", "coordinates", "parameters");

  private SupportCheck() {}

  private static Predicate<NamdConfig> whileOn(String feature) {
    return config -> config.isOn(feature);
  }

  /** Checks the settings that hold at one stage. */
  static void apply(NamdConfig config) {
    for (ConfigSetting setting : config.settings()) {
      NamdKeyword keyword = KeywordLookup.of(setting.keyword());
      if (keyword.treatment() == NamdKeyword.Treatment.UNSUPPORTED) {
        config.blockers().check(() -> check(config, keyword, setting));
      }
    }
  }

  private static void check(NamdConfig config, NamdKeyword keyword, ConfigSetting setting) {
    String name = keyword.name();
    if (keyword.isOff(setting) || !TAKES_EFFECT.getOrDefault(name, always -> true).test(config)) {
      return;
    }
    String flag = NamdConfig.setFlag(name, keyword.offValue());
    String remedy = "to run without it, use ";
    if (FORMATS.contains(name)) {
      SYSTEM_FILES.forEach(config.faults()::doubt);
      remedy = "give the system as a PSF, a PDB and CHARMM parameters, and use ";
    } else if (name.equals("drude")) {
      remedy = "build the system without Drude particles, and use ";
    }
    String given = InputLine.quote(setting.keyword() + " " + setting.value());
    config
        .blockers()
        .add(setting.line().refuse(given + " is not supported; " + remedy + flag), flag);
  }
}
