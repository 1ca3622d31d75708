package dev.chareot.apps.internal.md.input.config;

import dev.chareot.apps.internal.md.input.text.InputLine;
import java.util.List;

/**
 * The values that a keyword takes.
 *
 * @param text a kind such as {@code positive}, a range of whole numbers such as {@code 4..10} or
 *     {@code 1..}, or a choice such as {@code none|water|all}
 */
record ValueRule(String text) {
  /** For a keyword whose value is not read, or is checked where it is read. */
  static final ValueRule ANY = new ValueRule("any");

  boolean isSwitch() {
    return text.equals("switch");
  }

  boolean namesInput() {
    return text.equals("file");
  }

  /** Refuses a value that breaks the rule. */
  void check(ConfigSetting given) {
    switch (text) {
      case "any" -> {}
      case "switch" -> given.flag();
      case "number" -> given.real();
      case "positive" -> given.positive();
      case "notNegative" -> given.notNegative();
      case "seed" -> given.whole();
      case "vector" -> given.vector();
      case "file", "folder", "path" -> given.path();
      case "fraction" -> {
        if (given.positive() >= 1) {
          throw given.refuse("must be below 1, not " + given.value());
        }
      }
      default -> {
        if (text.contains("..")) {
          checkRange(given);
        } else {
          checkChoice(given);
        }
      }
    }
  }

  private void checkRange(ConfigSetting given) {
    String[] ends = text.split("\\.\\.", -1);
    given.integer(
        Integer.parseInt(ends[0]),
        ends[1].isEmpty() ? Integer.MAX_VALUE : Integer.parseInt(ends[1]));
  }

  private void checkChoice(ConfigSetting given) {
    List<String> choices = List.of(text.split("\\|", -1));
    if (choices.stream().noneMatch(given.value()::equalsIgnoreCase)) {
      int last = choices.size() - 1;
      throw given.refuse(
          "must be %s or %s, not %s"
              .formatted(
                  String.join(", ", choices.subList(0, last)),
                  choices.get(last),
                  InputLine.quote(given.value())));
    }
  }
}
