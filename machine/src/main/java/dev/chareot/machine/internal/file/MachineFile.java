package dev.chareot.machine.internal.file;

import dev.chareot.machine.internal.hosts.NodeHosts;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * The settings of a preset or a user's file. An error names the file and line where its setting was
 * made.
 */
final class MachineFile {
  /** Far beyond any machine, and far from overflowing a sum of times. */
  static final double MAX_FIGURE = 1e30;

  private record Setting(String value, String place) {}

  private final String name;
  private final Map<String, Setting> settings = new TreeMap<>();
  private final Set<String> asked = new HashSet<>();
  private final Set<String> inherited = new HashSet<>();

  MachineFile(String name) {
    this.name = name;
  }

  /** Makes a setting, and says whether it replaces one. */
  boolean set(String key, String value, String place) {
    String lower = key.toLowerCase(Locale.ROOT);
    asked.remove(lower);
    inherited.remove(lower);
    return settings.put(lower, new Setting(value.strip(), place)) != null;
  }

  /** Takes what this lacks from a preset, but not what was published about the preset itself. */
  void inherit(MachineFile preset) {
    preset.settings.forEach(
        (key, setting) -> {
          boolean own = key.equals("description") || key.startsWith("published.");
          if (!own && settings.putIfAbsent(key, setting) == null) {
            asked.add(key);
            inherited.add(key);
          }
        });
  }

  boolean has(String key) {
    asked.add(key);
    return settings.containsKey(key);
  }

  /** Whether a setting is made, and not by a preset that the file extends. */
  boolean hasOwn(String key) {
    return has(key) && !inherited.contains(key);
  }

  /** The names in a list, or in a host list as Slurm writes it. */
  List<String> hosts(String key) {
    List<String> hosts = NodeHosts.names(value(key), cause -> fault(key, cause));
    if (hosts.isEmpty()) {
      throw fault(key, "names no host");
    }
    return hosts;
  }

  Optional<String> text(String key) {
    return has(key) ? Optional.of(value(key)) : Optional.empty();
  }

  /** A list's items in lower case; a single value is a list of one. */
  List<String> list(String key) {
    return List.of(value(key).toLowerCase(Locale.ROOT).split("\\s*,\\s*", -1));
  }

  /** One of the given words, in any letter case. */
  String word(String key, List<String> choices) {
    String word = value(key).toLowerCase(Locale.ROOT);
    if (!choices.contains(word)) {
      throw fault(key, "must be one of " + String.join(", ", choices) + ", not '" + word + "'");
    }
    return word;
  }

  double figure(String key, QuantityKind quantity, double otherwise) {
    return has(key) ? figure(key, value(key), quantity) : otherwise;
  }

  /** A list of figures; a single one is a list of one. */
  double[] figures(String key, QuantityKind quantity) {
    return Arrays.stream(value(key).split(",", -1))
        .mapToDouble(text -> figure(key, text, quantity))
        .toArray();
  }

  private double figure(String key, String text, QuantityKind quantity) {
    double figure = quantity.parse(text);
    if (Double.isNaN(figure) || figure > MAX_FIGURE) {
      throw fault(key, "must be " + quantity.example() + ", not '" + text + "'");
    }
    return figure;
  }

  int whole(String key, int least, int most, int otherwise) {
    return has(key) ? whole(key, value(key), least, most) : otherwise;
  }

  int whole(String key, String digits, int least, int most) {
    if (digits.matches("[0-9]{1,10}")) {
      long number = Long.parseLong(digits);
      if (number >= least && number <= most) {
        return (int) number;
      }
    }
    throw fault(key, "takes whole numbers from %d to %d, not '%s'".formatted(least, most, digits));
  }

  /** Refuses a setting that nobody has asked for, such as a misspelt one. */
  void requireAllUsed() {
    for (String key : settings.keySet()) {
      if (!asked.contains(key)) {
        throw fault(key, "is not a setting of this kind of machine");
      }
    }
  }

  IllegalArgumentException fault(String key, String cause) {
    Setting setting = settings.get(key);
    String place = setting == null ? name : setting.place();
    return new IllegalArgumentException(place + ": " + key + " " + cause + ".");
  }

  private String value(String key) {
    asked.add(key);
    Setting setting = settings.get(key);
    if (setting == null) {
      throw fault(key, "is missing");
    }
    return setting.value();
  }
}
