package dev.chareot.apps.internal.md.input.config;

import dev.chareot.apps.internal.md.input.text.InputLine;
import dev.chareot.runtime.BadInputException;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Checks the settings of each stage against the {@link KeywordTable}, and lists every fault. As in
 * NAMD, the details of a feature are not read while it is off.
 */
public final class KeywordCheck {
  private final Consumer<ConfigSetting> inputCheck;
  private final Set<ConfigSetting> checked = new HashSet<>();

  /**
   * Starts a job's checks.
   *
   * @param inputCheck refuses a setting whose input file cannot be read
   */
  public KeywordCheck(Consumer<ConfigSetting> inputCheck) {
    this.inputCheck = inputCheck;
  }

  /** Checks the settings that hold at one stage. */
  public void apply(NamdConfig config) {
    // A switch is checked before its details, whichever the script gives first.
    for (NamdKeyword keyword : KeywordLookup.supported()) {
      config.blockers().check(() -> checkValues(config, keyword));
    }
    SupportCheck.apply(config);
    for (NamdKeyword keyword : KeywordLookup.supported()) {
      if (keyword.is(NamdKeyword.Trait.REQUIRED)) {
        config.blockers().check(() -> requireGiven(config, keyword));
      }
    }
    new KeywordConflicts(config).check();
  }

  private void checkValues(NamdConfig config, NamdKeyword keyword) {
    List<ConfigSetting> given = config.given(keyword.name());
    if (given.isEmpty() || !config.counts(keyword)) {
      return;
    }
    for (int at = 0; at < given.size(); at++) {
      ConfigSetting setting = given.get(at);
      try {
        if (at > 0 && !keyword.is(NamdKeyword.Trait.REPEATABLE)) {
          throw repeated(setting, given.get(0).line());
        }
        if (checked.add(setting)) {
          checkValue(keyword, setting);
        }
      } catch (BadInputException fault) {
        config.faults().reject(setting, fault);
      }
    }
  }

  private static BadInputException repeated(ConfigSetting setting, InputLine first) {
    boolean sameFile = first.source().equals(setting.line().source());
    return setting.refuse(
        "is already set " + (sameFile ? "on line " + first.number() : "in " + first.place()));
  }

  private void checkValue(NamdKeyword keyword, ConfigSetting setting) {
    if (setting.value().isEmpty()) {
      throw setting.refuse("needs a value");
    }
    keyword.rule().check(setting);
    if (keyword.rule().namesInput()) {
      inputCheck.accept(setting);
    }
  }

  private static void requireGiven(NamdConfig config, NamdKeyword keyword) {
    if (config.counts(keyword) && config.find(keyword.name()).isEmpty()) {
      config.faults().doubt(keyword.name());
      if (!keyword.is(NamdKeyword.Trait.CHANGEABLE) && !config.changes(keyword.name()).isEmpty()) {
        // The planning of the stages refuses the line that comes too late.
        return;
      }
      String parent = keyword.parent();
      if (parent.isEmpty()) {
        throw config.refuse("the keyword " + keyword.name() + " is required");
      }
      throw config
          .find(parent)
          .filter(feature -> !KeywordLookup.of(parent).is(NamdKeyword.Trait.USUALLY_ON))
          .map(feature -> feature.refuse("needs " + keyword.name()))
          .orElse(config.refuse(keyword.name() + " is required unless " + parent + " is off"));
    }
  }

  /**
   * The keywords of a job that have had no effect in any stage that was checked, with the cause.
   */
  public Map<String, String> idle(NamdConfig config) {
    Set<String> used = checked.stream().map(ConfigSetting::key).collect(Collectors.toSet());
    Map<String, String> causes = new LinkedHashMap<>();
    Stream.concat(config.settings().stream(), config.stageCommands().stream())
        .filter(setting -> KeywordLookup.isKnown(setting.key()) && !used.contains(setting.key()))
        .map(setting -> KeywordLookup.of(setting.key()))
        .filter(
            keyword ->
                !config.isOverridden(keyword.name()) || !config.given(keyword.name()).isEmpty())
        .forEach(
            keyword ->
                idleCause(config, keyword).ifPresent(cause -> causes.put(keyword.name(), cause)));
    return causes;
  }

  private static Optional<String> idleCause(NamdConfig config, NamdKeyword keyword) {
    if (!keyword.parent().isEmpty()) {
      NamdKeyword off = KeywordLookup.of(keyword.parent());
      while (!config.counts(off) && !off.parent().isEmpty()) {
        off = KeywordLookup.of(off.parent());
      }
      Optional<String> switchedOff = Optional.of(off.name() + " is off");
      return off.treatment() == NamdKeyword.Treatment.UNSUPPORTED
          ? idleCause(config, off).or(() -> switchedOff)
          : switchedOff;
    }
    return switch (keyword.treatment()) {
      case IGNORED -> Optional.of("for NAMD's speed, solvers or log");
      case UNSUPPORTED ->
          config.given(keyword.name()).stream()
              .filter(setting -> !keyword.isOff(setting))
              .findAny()
              .map(setting -> "nothing in the job to act on");
      case SUPPORTED -> Optional.empty();
    };
  }
}
