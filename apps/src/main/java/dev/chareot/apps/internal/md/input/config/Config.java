package dev.chareot.apps.internal.md.input.config;

import dev.chareot.apps.internal.md.input.text.Line;
import dev.chareot.apps.internal.md.input.text.TextFile;
import dev.chareot.runtime.BadInputException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** The settings of a job: those of its file, replaced by those of the command line. */
public final class Config {
  private final TextFile file;
  private final Map<String, List<Setting>> byKey = new LinkedHashMap<>();

  private Config(TextFile file) {
    this.file = file;
  }

  /**
   * Reads a configuration, and refuses it if it asks for anything unsupported.
   *
   * @param overrides each {@code KEY=VALUE}; an empty value removes the keyword
   */
  public static Config of(TextFile file, List<String> overrides, Consumer<String> warnings) {
    Config config = new Config(file);
    Script.settingsOf(file).forEach(config::add);
    config.override(overrides);
    SupportCheck.apply(config, warnings);
    return config;
  }

  private void add(Setting setting) {
    List<Setting> given = byKey.computeIfAbsent(setting.key(), key -> new ArrayList<>());
    if (!given.isEmpty() && !Keywords.repeatable(setting.key())) {
      throw setting.refuse("is already set on line " + given.get(0).line().number());
    }
    given.add(setting);
  }

  private void override(List<String> overrides) {
    Set<String> replaced = new HashSet<>();
    for (String override : overrides) {
      Setting setting = parseOverride(override);
      String key = setting.key();
      if (replaced.add(key) || !Keywords.repeatable(key)) {
        byKey.remove(key);
      }
      if (key.equals("numsteps")) {
        byKey.remove(Script.RUN);
      }
      if (!setting.value().isEmpty()) {
        add(setting);
      }
    }
  }

  private static Setting parseOverride(String override) {
    Line line = new Line("--set " + override, 0, override);
    int equals = override.indexOf('=');
    if (equals <= 0) {
      throw line.refuse("expected KEY=VALUE");
    }
    String keyword = override.substring(0, equals).strip();
    Keywords.requireKnown(keyword, line);
    return new Setting(keyword, override.substring(equals + 1).strip(), line);
  }

  List<Setting> settings() {
    return byKey.values().stream().flatMap(List::stream).toList();
  }

  public Optional<Setting> find(String keyword) {
    return Optional.ofNullable(byKey.get(Setting.fold(keyword))).map(given -> given.get(0));
  }

  public Setting required(String keyword) {
    return atLeastOne(keyword).get(0);
  }

  /** Every setting of a repeatable keyword, in order. */
  public List<Setting> atLeastOne(String keyword) {
    List<Setting> given = byKey.get(Setting.fold(keyword));
    if (given == null) {
      throw refuse("the keyword " + keyword + " is required");
    }
    return given;
  }

  /** Refuses the file as a whole. */
  public BadInputException refuse(String cause) {
    return file.refuse(cause);
  }
}
