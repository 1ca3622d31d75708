package dev.chareot.apps.internal.md.input.config;

import dev.chareot.apps.internal.md.input.text.Line;

/**
 * One of NAMD's keywords, and what is done with it.
 *
 * @param offValue for an unsupported keyword, the value that asks for nothing; empty if none does
 */
record Keyword(String name, Treatment treatment, String offValue) {
  enum Treatment {
    SUPPORTED,
    /** A hint about speed or printing, or a detail of a feature that has to be off. */
    IGNORED,
    /** Supported, and between a script's stages too. */
    CHANGEABLE,
    /** Would change the physics. */
    UNSUPPORTED
  }

  boolean isOff(Setting setting) {
    if (offValue.equals("no") || offValue.equals("yes")) {
      return setting.flag() == offValue.equals("yes");
    }
    if (Line.isNumber(offValue)) {
      return setting.real() == Double.parseDouble(offValue);
    }
    // NAMD has two names for the impulse method.
    return offValue.equalsIgnoreCase(setting.value())
        || (offValue.equals("impulse") && setting.value().equalsIgnoreCase("verletI"));
  }
}
