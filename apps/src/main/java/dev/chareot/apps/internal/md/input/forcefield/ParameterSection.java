package dev.chareot.apps.internal.md.input.forcefield;

import org.jspecify.annotations.Nullable;

/** The sections of a CHARMM parameter or stream file. */
enum ParameterSection {
  /** Outside the data, where a stream file has its CHARMM commands. */
  SCRIPT,
  /** Residue definitions, whose BOND and IMPR lines are not parameters. */
  TOPOLOGY,
  /** Data with no bearing on the supported terms. */
  UNUSED,
  BONDS,
  ANGLES,
  DIHEDRALS,
  IMPROPERS,
  CMAP,
  NONBONDED,
  NBFIX;

  /** CHARMM reads only the first four letters of a command. */
  static String abbreviate(String word) {
    return word.substring(0, Math.min(4, word.length()));
  }

  /** The section that a word is the heading of, if any. */
  static @Nullable ParameterSection headedBy(String word) {
    return switch (abbreviate(word)) {
      case "BOND" -> BONDS;
      case "ANGL", "THET" -> ANGLES;
      case "DIHE", "PHI" -> DIHEDRALS;
      case "IMPR", "IMPH" -> IMPROPERS;
      case "CMAP" -> CMAP;
      case "NONB", "NBON" -> NONBONDED;
      case "NBFI" -> NBFIX;
      case "ATOM", "HBON", "NBTA", "NBTH", "THOL" -> UNUSED;
      case "RESI", "PRES" -> TOPOLOGY;
      default -> null;
    };
  }
}
