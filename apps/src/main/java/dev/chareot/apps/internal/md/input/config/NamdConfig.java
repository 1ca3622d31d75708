package dev.chareot.apps.internal.md.input.config;

import dev.chareot.apps.internal.md.input.text.Blockers;
import dev.chareot.apps.internal.md.input.text.TextFile;
import dev.chareot.runtime.BadInputException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * The settings of a NAMD configuration file, with the command line's overrides applied.
 *
 * <p>Once a {@link KeywordCheck} has seen them, every value that can be read follows its rule.
 * Asking for a faulty one skips the current {@link Blockers#attempt}.
 */
public final class NamdConfig {
  private static final Pattern NEEDS_NO_QUOTES = Pattern.compile("[\\w.,+=/:-]*");

  private final TextFile file;
  private final List<ConfigSetting> stageCommands;
  private final ConfigFaults faults;
  private final Map<String, List<ConfigSetting>> byKey = new LinkedHashMap<>();
  private final Set<String> overridden;

  private NamdConfig(
      TextFile file,
      List<ConfigSetting> stageCommands,
      ConfigFaults faults,
      Set<String> overridden) {
    this.file = file;
    this.stageCommands = stageCommands;
    this.faults = faults;
    this.overridden = overridden;
  }

  /** Takes the settings of a script that has been read, and its overrides. */
  public static NamdConfig of(TextFile file, ConfigScript script) {
    NamdConfig config =
        new NamdConfig(file, script.stageCommands(), script.faults(), new HashSet<>());
    script.settings().forEach(config::add);
    script.overrides().forEach(config::override);
    return config;
  }

  /** The flag that gives a keyword a value, as it would be typed in a shell. */
  static String setFlag(String keyword, String value) {
    String word = keyword + "=" + value;
    return "--set "
        + (NEEDS_NO_QUOTES.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'");
  }

  private void add(ConfigSetting setting) {
    byKey.computeIfAbsent(setting.key(), key -> new ArrayList<>()).add(setting);
  }

  /** An empty value removes the keyword. */
  private void override(ConfigSetting setting) {
    if (overridden.add(setting.key())
        || !KeywordLookup.of(setting.key()).is(NamdKeyword.Trait.REPEATABLE)) {
      byKey.remove(setting.key());
    }
    if (!setting.value().isEmpty()) {
      add(setting);
    }
  }

  /** All that is known to be wrong with the job. */
  public Blockers blockers() {
    return faults.blockers();
  }

  ConfigFaults faults() {
    return faults;
  }

  List<ConfigSetting> settings() {
    return byKey.values().stream().flatMap(List::stream).toList();
  }

  /** The script's commands and keywords from its first stage on. */
  List<ConfigSetting> stageCommands() {
    return stageCommands;
  }

  /**
   * The values that the script gives a keyword between stages. There are none if the command line
   * overrides it.
   */
  public List<ConfigSetting> changes(String keyword) {
    return stageCommands.stream()
        .filter(later -> later.key().equals(ConfigSetting.fold(keyword)) && !isOverridden(keyword))
        .toList();
  }

  boolean isOverridden(String keyword) {
    return overridden.contains(ConfigSetting.fold(keyword));
  }

  /** A copy of the settings in which one has been changed. */
  NamdConfig with(ConfigSetting change) {
    NamdConfig changed = new NamdConfig(file, stageCommands, faults, overridden);
    changed.byKey.putAll(byKey);
    changed.byKey.put(change.key(), List.of(change));
    return changed;
  }

  /** A keyword's settings, faulty or not. */
  List<ConfigSetting> given(String keyword) {
    return byKey.getOrDefault(ConfigSetting.fold(keyword), List.of());
  }

  /** Whether the feature that a keyword belongs to is on. */
  boolean counts(NamdKeyword keyword) {
    return keyword.parent().isEmpty() || isActive(keyword.parent());
  }

  /** Whether a supported keyword counts, and is on or above 0. */
  boolean isActive(String name) {
    NamdKeyword keyword = KeywordLookup.of(name);
    if (!counts(keyword)) {
      return false;
    }
    return keyword.rule().isSwitch()
        ? flag(name, keyword.is(NamdKeyword.Trait.USUALLY_ON))
        : real(name, 0) > 0;
  }

  public Optional<ConfigSetting> find(String keyword) {
    List<ConfigSetting> given = given(keyword);
    faults.requireCertain(KeywordLookup.of(keyword), given);
    return given.stream().findFirst();
  }

  /** Whether a switch that is off by default is on. */
  public boolean isOn(String keyword) {
    return flag(keyword, false);
  }

  public boolean flag(String keyword, boolean otherwise) {
    return find(keyword).map(ConfigSetting::flag).orElse(otherwise);
  }

  public int integer(String keyword, int otherwise) {
    return find(keyword).map(setting -> setting.integer(0, Integer.MAX_VALUE)).orElse(otherwise);
  }

  public double real(String keyword, double otherwise) {
    return find(keyword).map(ConfigSetting::real).orElse(otherwise);
  }

  /** The setting of a keyword that is required, or is known to be given. */
  public ConfigSetting required(String keyword) {
    return find(keyword).orElseThrow(() -> refuse("the keyword " + keyword + " is required"));
  }

  /** Reads each setting of a repeatable keyword, whether or not the others can be read. */
  public <T> List<T> readEach(String keyword, Function<ConfigSetting, T> reader) {
    List<T> results =
        blockers()
            .each(
                given(keyword),
                setting -> {
                  faults.requireSound(setting);
                  return reader.apply(setting);
                });
    required(keyword);
    return results;
  }

  /** Refuses the file as a whole. */
  public BadInputException refuse(String cause) {
    return file.refuse(cause);
  }
}
