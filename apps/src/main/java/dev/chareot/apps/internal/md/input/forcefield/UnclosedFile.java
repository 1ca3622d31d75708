package dev.chareot.apps.internal.md.input.forcefield;

import dev.chareot.apps.internal.md.input.text.Line;
import dev.chareot.apps.internal.md.input.text.TextFile;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * A parameter file that does not close with END. Nothing shows whether its author left that out or
 * its end was lost. A lost line need not be missed either: it may have added a term to a dihedral,
 * taken the place of a wildcard or of another file's entry, or been an NBFIX.
 *
 * @param named the types in its entries and MASS records
 * @param withWells the types that it has NONBONDED entries for
 * @param hasEntries false if it stops before its first parameter
 */
record UnclosedFile(TextFile file, Set<String> named, Set<String> withWells, boolean hasEntries) {
  /**
   * Refuses the file unless the structure takes nothing from it but a whole model of water. Water
   * has no torsions and, in CHARMM's force fields, no NBFIX, so nothing follows its NONBONDED
   * entries. Files of water and ions are often published without END. The same holds for a
   * structure of one type, such as a metal, which has no unlike pair for an NBFIX.
   */
  void check(Set<String> usedTypes, Predicate<String> isWater, Consumer<String> warnings) {
    Optional<String> atRisk =
        usedTypes.stream()
            .filter(named::contains)
            .filter(
                type ->
                    !(withWells.contains(type) && (usedTypes.size() == 1 || isWater.test(type))))
            .findFirst();
    if (atRisk.isPresent() || !hasEntries) {
      throw new Line(file.name(), file.size(), "")
          .refuse(
              "the file does not close with END, so it may be cut off and lack parameters"
                  + atRisk.map(type -> " for type " + type).orElse("")
                  + "; if it is whole, add a line with END");
    }
    warnings.accept(file.name() + " does not close with END, so it may be cut off");
  }
}
