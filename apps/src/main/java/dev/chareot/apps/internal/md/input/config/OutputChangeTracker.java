package dev.chareot.apps.internal.md.input.config;

import dev.chareot.apps.internal.md.system.OutputChanges;
import dev.chareot.apps.internal.md.system.ScriptStage;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Follows the keywords by which a script changes its output between stages. */
final class OutputChangeTracker {
  private static final String FIRST_STEP = "firsttimestep";

  private final Map<String, Integer> timesSet = new HashMap<>();
  private final UnaryOperator<Path> places;
  private int renumbering;

  /** Starts with no changes; {@code places} gives the name under which a file is written. */
  OutputChangeTracker(UnaryOperator<Path> places) {
    this.places = places;
  }

  /** Takes note of a keyword that is set before a step. */
  void set(ConfigSetting change, int step) {
    timesSet.merge(change.key(), 1, Integer::sum);
    if (change.key().equals(FIRST_STEP)) {
      renumbering = change.integer(0, Integer.MAX_VALUE) - step;
    }
  }

  int renumbering() {
    return renumbering;
  }

  /** The changes so far, given the settings that now hold. */
  OutputChanges at(NamdConfig now) {
    return new OutputChanges(
        renumbering,
        number(now, "outputEnergies"),
        number(now, "outputEnergiesPrecision"),
        number(now, "DCDfreq"),
        file(now, "DCDfile"),
        file(now, "velDCDfile"),
        times("restartName") == 0 ? null : name(now.required("restartName")));
  }

  /** The stage that saves the state, under the name that a setting gives. */
  ScriptStage saveAs(ConfigSetting given) {
    return new ScriptStage.Output(name(given), renumbering);
  }

  private String name(ConfigSetting given) {
    if (given.value().isEmpty()) {
      throw given.refuse("needs a value");
    }
    return places.apply(given.path()).toString();
  }

  private int times(String keyword) {
    return timesSet.getOrDefault(ConfigSetting.fold(keyword), 0);
  }

  private @Nullable Integer number(NamdConfig now, String keyword) {
    return times(keyword) == 0 ? null : now.integer(keyword, 0);
  }

  private OutputChanges.@Nullable NewFile file(NamdConfig now, String keyword) {
    return times(keyword) == 0
        ? null
        : new OutputChanges.NewFile(name(now.required(keyword)), times(keyword));
  }
}
