package dev.chareot.apps.internal.md.input.config;

import dev.chareot.apps.internal.md.input.text.InputLine;
import java.util.Set;

/**
 * One of NAMD's keywords, and whether it is supported.
 *
 * @param parent the keyword that must be on for this one to count; empty if there is none
 * @param rule says which values a supported keyword takes
 * @param offValue for an unsupported keyword, the value that switches its feature off; empty if
 *     there is none
 */
record NamdKeyword(
    String name,
    Treatment treatment,
    String parent,
    ValueRule rule,
    Set<Trait> traits,
    String offValue) {
  enum Treatment {
    SUPPORTED,
    /** Has no effect: it tunes speed or printing, or is a detail of a feature that must be off. */
    IGNORED,
    /** Refused unless it is off, because ignoring it would change the physics. */
    UNSUPPORTED
  }

  enum Trait {
    /** Must be given while its parent is on. */
    REQUIRED,
    /** May be set again between a script's stages. */
    CHANGEABLE,
    /** May be given several times. */
    REPEATABLE,
    /** Is on unless it is given. */
    USUALLY_ON
  }

  boolean is(Trait trait) {
    return traits.contains(trait);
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
