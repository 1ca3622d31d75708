package dev.chareot.apps.internal.md.input.config;

import dev.chareot.apps.internal.md.input.text.Blockers;
import dev.chareot.apps.internal.md.input.text.InputLine;
import dev.chareot.runtime.BadInputException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The faults of a configuration, and the keywords whose values they leave in doubt. Whatever needs
 * such a value is skipped, so that one fault is listed once.
 */
final class ConfigFaults {
  /** A file with more unknown words than this is no configuration. */
  private static final int MAX_UNKNOWN = 30;

  /** A loop that meets an unknown word this often may be waiting for its result. */
  private static final int MAX_REPEATS = 100;

  private static final String ALLOW_EXEC = "--allow-exec";

  private final Blockers blockers = new Blockers();
  private final Set<ConfigSetting> rejected = new HashSet<>();
  private final Set<String> doubted = new HashSet<>();
  private final Map<String, Integer> unknown = new HashMap<>();
  private boolean cutShort;

  Blockers blockers() {
    return blockers;
  }

  /** Lists a fault of a setting, whose value may then not be used. */
  void reject(ConfigSetting setting, BadInputException fault) {
    blockers.add(fault);
    rejected.add(setting);
  }

  /** Notes that a keyword may have been meant, though it is not given. */
  void doubt(String keyword) {
    doubted.add(ConfigSetting.fold(keyword));
  }

  /** Lists a name that is no keyword, the first time that it appears. */
  void unknownKeyword(String name, InputLine line) {
    if (isNew(name, line)) {
      Optional<String> meant = KeywordLookup.nearest(name).map(NamdKeyword::name);
      meant.ifPresent(this::doubt);
      String hint = meant.map(keyword -> "; did you mean '" + keyword + "'?").orElse("");
      blockers.add(line.refuse("unknown keyword " + InputLine.quote(name) + hint));
    }
  }

  /** Lists a command of NAMD's that is not supported, the first time that it appears. */
  void unsupportedCommand(String name, InputLine line) {
    if (isNew(name, line)) {
      blockers.add(line.refuse("NAMD's command '" + name + "' is not supported"));
    }
  }

  private boolean isNew(String name, InputLine line) {
    if (unknown.size() == MAX_UNKNOWN) {
      throw line.refuse(
          "after " + MAX_UNKNOWN + " unknown words, this seems to be no configuration");
    }
    int times = unknown.merge(ConfigSetting.fold(name), 1, Integer::sum);
    if (times > MAX_REPEATS) {
      throw line.refuse("it keeps coming back to " + InputLine.quote(name));
    }
    return times == 1;
  }

  /**
   * Lists the error at which the reading of the script ended. After an unknown command, whose
   * result the script may have needed, it is only a remark.
   */
  void stopAt(BadInputException error, boolean beforeStages) {
    cutShort = beforeStages;
    if (String.valueOf(error.getMessage()).endsWith(ALLOW_EXEC)) {
      blockers.add(error, ALLOW_EXEC);
    } else if (unknown.isEmpty()) {
      blockers.add(error);
    } else {
      blockers.note("The script was read only as far as " + error.getMessage());
    }
  }

  /** Skips the current attempt, unless these are sure to be all the settings of a keyword. */
  void requireCertain(NamdKeyword keyword, List<ConfigSetting> given) {
    boolean mayLackOne = given.isEmpty() || keyword.is(NamdKeyword.Trait.REPEATABLE);
    if (mayLackOne && (cutShort || doubted.contains(ConfigSetting.fold(keyword.name())))) {
      throw new Blockers.Skipped();
    }
    if (!keyword.is(NamdKeyword.Trait.REPEATABLE)) {
      given.forEach(this::requireSound);
    }
  }

  /** Skips the current attempt if a setting has been rejected. */
  void requireSound(ConfigSetting setting) {
    if (rejected.contains(setting)) {
      throw new Blockers.Skipped();
    }
  }
}
