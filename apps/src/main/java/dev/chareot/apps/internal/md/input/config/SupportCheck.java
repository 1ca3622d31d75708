package dev.chareot.apps.internal.md.input.config;

import dev.chareot.runtime.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Refuses settings whose physics is not implemented, and warns of files that are not written. */
final class SupportCheck {
  private SupportCheck() {}

  static void apply(Config config, Consumer<String> warnings) {
    List<String> refusals = new ArrayList<>();
    List<String> outputs = new ArrayList<>();
    for (Setting setting : config.settings()) {
      if (setting.key().equals(Script.RUN)) {
        continue;
      }
      Keyword keyword = Keywords.requireKnown(setting.keyword(), setting.line());
      if (keyword.treatment() == Keyword.Treatment.OUTPUT) {
        outputs.add(setting.keyword());
      } else if (keyword.treatment() == Keyword.Treatment.UNSUPPORTED
          && !keyword.isOff(setting)
          && !idle(setting, config)) {
        refusals.add(refusal(keyword, setting));
      }
    }
    if (!refusals.isEmpty()) {
      throw new BadInputException(String.join("\n", refusals));
    }
    if (!outputs.isEmpty()) {
      warnings.accept(
          "trajectory, restart and final coordinate files are not written, so these have no effect: "
              + String.join(", ", outputs));
    }
  }

  private static boolean idle(Setting setting, Config config) {
    return setting.key().equals("vdwforceswitching") && !RunSettings.switching(config);
  }

  private static String refusal(Keyword keyword, Setting setting) {
    return "%s: '%s %s' is not supported; to run without it, use --set %s=%s"
        .formatted(
            setting.line().place(),
            setting.keyword(),
            setting.value(),
            keyword.name(),
            keyword.offValue());
  }
}
