package dev.chareot.apps.internal.md.input.config;

import dev.chareot.apps.internal.md.input.text.InputLine;

/**
 * One of NAMD's keywords, and whether it is supported.
 *
 * @param offValue for an unsupported keyword, the value that switches its feature off; empty if
 *     there is none
 */
record NamdKeyword(String name, Treatment treatment, String offValue) {
  enum Treatment {
    SUPPORTED,
    /** Has no effect: it tunes speed or printing, or is a detail of a feature that must be off. */
    IGNORED,
    /** Supported, and may also be changed between a script's stages. */
    CHANGEABLE,
    /** Refused unless it is off, because ignoring it would change the physics. */
    UNSUPPORTED
  }

  boolean isOff(ConfigSetting setting) {
    if (offValue.equals("no") || offValue.equals("yes")) {
      return setting.flag() == offValue.equals("yes");
    }
    if (InputLine.isNumber(offValue)) {
      return setting.real() == Double.parseDouble(offValue);
    }
    // NAMD has two names for the impulse method.
    return offValue.equalsIgnoreCase(setting.value())
        || (offValue.equals("impulse") && setting.value().equalsIgnoreCase("verletI"));
  }
}
