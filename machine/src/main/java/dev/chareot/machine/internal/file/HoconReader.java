package dev.chareot.machine.internal.file;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigParseOptions;
import com.typesafe.config.ConfigSyntax;
import com.typesafe.config.ConfigValue;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reads a machine file's text, which is HOCON without includes or substitutions. */
final class HoconReader {
  private static final String FORMAT = "1";

  /**
   * The dots, assignments and brackets in a file; a full one has under half as many. The library
   * recurses, and takes time in the square of a key's depth or a section's size.
   */
  private static final int MAX_MARKS = 500;

  private static final Pattern QUOTE_OR_COMMENT =
      Pattern.compile("(?s:\"\"\".*?\"\"\")|\"(?:[^\"\\\\\n]++|\\\\.)*+\"?|(?:#|//).*");

  private static final Pattern HOSTS = Pattern.compile("(?i)hosts");
  private static final Pattern BARE_RANGE = Pattern.compile("\\w\\[[0-9]");

  private HoconReader() {}

  /** Takes settings that the text lacks from the preset that it {@code extends}. */
  static MachineFile parse(String name, String text) {
    String bare = QUOTE_OR_COMMENT.matcher(text).replaceAll("");
    if (bare.chars().filter(mark -> ".=:{[".indexOf(mark) >= 0).count() > MAX_MARKS) {
      throw new IllegalArgumentException(
          name
              + ": it has too many settings, or they are nested too deeply."
              + (HOSTS.matcher(bare).find() ? " Write each host in quotes." : ""));
    }
    MachineFile file = new MachineFile(name);
    for (Map.Entry<String, ConfigValue> entry : config(name, text).entrySet()) {
      Object value = entry.getValue().unwrapped();
      String written = value instanceof List<?> items ? joined(items) : String.valueOf(value);
      String place = name + ":" + entry.getValue().origin().lineNumber();
      if (file.set(entry.getKey(), written, place)) {
        throw file.fault(entry.getKey().toLowerCase(Locale.ROOT), "is set twice");
      }
    }
    if (!file.text("format").orElse(FORMAT).equals(FORMAT)) {
      throw file.fault("format", "must be " + FORMAT + " for this version of Chareot");
    }
    if (file.has("extends")) {
      file.inherit(MachinePresets.file(file.word("extends", MachinePresets.NAMES)));
    }
    return file;
  }

  private static String joined(List<?> items) {
    return items.stream().map(String::valueOf).collect(Collectors.joining(","));
  }

  private static Config config(String name, String text) {
    ConfigParseOptions options =
        ConfigParseOptions.defaults()
            .setSyntax(ConfigSyntax.CONF)
            .setOriginDescription(name)
            .setIncluder(new RejectingIncluder(name));
    try {
      Config config =
          ConfigFactory.parseString(text.replace("\r\n", "\n").replace('\r', '\n'), options);
      if (!config.isResolved()) {
        throw new IllegalArgumentException(name + ": a machine file has no ${substitutions}.");
      }
      return config;
    } catch (ConfigException e) {
      String hint =
          BARE_RANGE.matcher(QUOTE_OR_COMMENT.matcher(text).replaceAll("")).find()
              ? "; write a host list in quotes, as in \"tux[01-16]\"."
              : "";
      throw new IllegalArgumentException(e.getMessage() + hint, e);
    }
  }
}
