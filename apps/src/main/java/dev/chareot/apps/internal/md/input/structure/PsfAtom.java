package dev.chareot.apps.internal.md.input.structure;

import dev.chareot.apps.internal.md.input.text.InputLine;
import java.util.List;
import java.util.Locale;

/**
 * An atom as a PSF lists it.
 *
 * @param type a name in upper case, or the number of a MASS record
 * @param line the number of its line in the file
 */
public record PsfAtom(
    String segment,
    String residueId,
    String residue,
    String name,
    String type,
    double charge,
    double mass,
    int line) {
  private static final int TYPE_COLUMN = 5;
  private static final int COLUMNS = 8;

  /** The greatest mass of a lone pair, in amu. It is taken as 0. */
  private static final double MAX_LONE_PAIR_MASS = 0.05;

  /** The least mass of a real atom, in amu. Between these two lie Drude particles. */
  private static final double MIN_MASS = 0.9;

  /**
   * The greatest mass of a hydrogen, in amu. It covers deuterium and hydrogen mass repartitioning.
   */
  private static final double MAX_HYDROGEN_MASS = 3.5;

  /** Parses the line of the atom that should have the given serial number. */
  static PsfAtom parse(InputLine line, int serial) {
    List<String> words = line.words();
    // Without a segment name, the charge lands where the type belongs.
    if (words.size() > TYPE_COLUMN && words.get(TYPE_COLUMN).indexOf('.') >= 0) {
      words.add(1, "");
    }
    if (words.size() < COLUMNS) {
      throw line.refuse(
          "an atom needs a number, segment, residue number, residue, name, type, charge and mass");
    }
    if (line.integer(words.get(0), "an atom's number", 1, Integer.MAX_VALUE) != serial) {
      throw line.refuse("expected atom " + serial + ", but found atom " + words.get(0));
    }
    double charge = line.real(words.get(TYPE_COLUMN + 1), "the charge");
    double mass = line.real(words.get(TYPE_COLUMN + 2), "the mass");
    boolean massless = mass >= 0 && mass <= MAX_LONE_PAIR_MASS;
    if (mass < MIN_MASS && !massless) {
      throw line.refuse(
          "atom %d has mass %s; that is too light for an atom, and Drude particles are not supported"
              .formatted(serial, mass));
    }
    String type = words.get(TYPE_COLUMN).toUpperCase(Locale.ROOT);
    return new PsfAtom(
        words.get(1),
        words.get(2),
        words.get(3),
        words.get(4),
        type,
        charge,
        massless ? 0 : mass,
        line.number());
  }

  public boolean hydrogen() {
    return !massless() && mass <= MAX_HYDROGEN_MASS;
  }

  public boolean massless() {
    return mass == 0;
  }

  /** The atom's name for messages, such as {@code PROA ALA 1 CA}. */
  public String label() {
    return String.join(" ", segment, residue, residueId, name).strip();
  }
}
