package dev.chareot.apps.internal.md.input.config;

import java.util.LinkedHashMap;
import java.util.Map;

/** Lets tests in other packages go through the table of keywords. */
public final class NamdKeywords {
  private NamdKeywords() {}

  /** For each unsupported feature, the lines that switch it on and set all its details. */
  public static Map<String, String> unsupportedSettings() {
    Map<String, String> lines = new LinkedHashMap<>();
    for (NamdKeyword keyword : KeywordLookup.all()) {
      if (keyword.treatment() == NamdKeyword.Treatment.UNSUPPORTED) {
        lines.put(keyword.name(), keyword.name() + " " + onValue(keyword) + "\n");
      } else {
        lines.computeIfPresent(keyword.parent(), (name, text) -> text + keyword.name() + " 1\n");
      }
    }
    return lines;
  }

  private static String onValue(NamdKeyword keyword) {
    return switch (keyword.offValue()) {
      case "no" -> "on";
      case "yes" -> "off";
      default -> "2";
    };
  }
}
