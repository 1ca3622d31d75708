package dev.chareot.apps.internal.md.input.forcefield;

import dev.chareot.apps.internal.md.bonded.Bend;
import dev.chareot.apps.internal.md.bonded.Spring;
import dev.chareot.apps.internal.md.input.text.Line;
import java.util.List;
import java.util.function.Consumer;

/** Parses the one-line entries of a parameter file into a force field. */
final class Entries {
  private static final int MAX_MULTIPLICITY = 64;

  /** The atom types that start a line, and the numbers that follow them. */
  private record Entry(Line line, List<String> types, double[] values) {
    double notNegative(int index, String what) {
      if (values[index] < 0) {
        throw line.refuse(what + " must not be negative, but is " + values[index]);
      }
      return values[index];
    }

    Well well(int at, int at14) {
      int scaled = at14 < values.length ? at14 : at;
      return new Well(
          Math.abs(values[at]),
          notNegative(at + 1, "Rmin"),
          Math.abs(values[scaled]),
          notNegative(scaled + 1, "Rmin"));
    }

    TorsionPotential addedTo(TorsionPotential potential) {
      double multiplicity = values[1];
      if (multiplicity != Math.rint(multiplicity)
          || multiplicity < 0
          || multiplicity > MAX_MULTIPLICITY) {
        throw line.refuse("the multiplicity must be a whole number from 0 to " + MAX_MULTIPLICITY);
      }
      return potential.with(values[0], (int) multiplicity, Math.toRadians(values[2]));
    }
  }

  private final ForceField forceField;
  private final Consumer<String> warnings;

  Entries(ForceField forceField, Consumer<String> warnings) {
    this.forceField = forceField;
    this.warnings = warnings;
  }

  void mass(Line line) {
    List<String> words = line.words();
    if (words.size() < 4) {
      throw line.refuse("MASS needs a number, a type and a mass");
    }
    double mass = line.real(words.get(3), "the mass");
    forceField.numberedTypes.add(new ForceField.NumberedType(words.get(1), words.get(2), mass));
  }

  void bond(Line line) {
    Entry entry = parse(line, "a bond", 2, 2, 0);
    Spring spring = new Spring(entry.values()[0], entry.notNegative(1, "the bond length"));
    forceField.bonds.put(entry.types(), spring);
  }

  void angle(Line line) {
    Entry entry = parse(line, "an angle", 3, 2, 2);
    double[] values = entry.values();
    Spring angle = new Spring(values[0], Math.toRadians(entry.notNegative(1, "the angle")));
    Spring ureyBradley = values.length > 2 ? new Spring(values[2], values[3]) : Spring.NONE;
    forceField.angles.put(entry.types(), new Bend(angle, ureyBradley));
  }

  void dihedral(Line line) {
    Entry entry = parse(line, "a dihedral", 4, 3, 0);
    TorsionPotential earlier = forceField.dihedrals.exactly(entry.types());
    forceField.dihedrals.put(
        entry.types(), entry.addedTo(earlier == null ? TorsionPotential.NONE : earlier));
  }

  void improper(Line line) {
    Entry entry = parse(line, "an improper", 4, 3, 0);
    forceField.impropers.put(entry.types(), entry.addedTo(TorsionPotential.NONE));
  }

  void well(Line line) {
    // The heading's options, in files that lost the dash that continues it.
    if (line.text().startsWith("CUTNB")) {
      return;
    }
    Entry entry = parse(line, "a NONBONDED entry", 1, 3, 3);
    forceField.wells.put(entry.types().get(0), entry.well(1, 4));
  }

  void fixedWell(Line line) {
    Entry entry = parse(line, "an NBFIX entry", 2, 2, 2);
    forceField.fixedWells.put(entry.types(), entry.well(0, 2));
  }

  private Entry parse(Line line, String kind, int types, int required, int optional) {
    List<String> words = withoutRemark(line, types + required);
    int found = words.size() - types;
    if (found != required && found != required + optional) {
      String numbers = optional == 0 ? "" + required : required + " or " + (required + optional);
      throw line.refuse(
          "%s needs %d atom type(s) and %s numbers, so %s is cut off or malformed"
              .formatted(kind, types, numbers, Line.quote(String.join(" ", words))));
    }
    double[] values = new double[found];
    for (int index = 0; index < found; index++) {
      values[index] = line.real(words.get(types + index), "each value");
    }
    return new Entry(line, words.subList(0, types), values);
  }

  /** NAMD passes over words after an entry's numbers, so some files have remarks with no mark. */
  private List<String> withoutRemark(Line line, int required) {
    List<String> words = line.words();
    for (int index = required; index < words.size(); index++) {
      String word = words.get(index);
      if (Character.isLetter(word.charAt(0)) && !word.equals("NAN") && !word.startsWith("INF")) {
        warnings.accept(line.place() + ": ignoring the text from " + Line.quote(word) + " on");
        return words.subList(0, index);
      }
    }
    return words;
  }
}
