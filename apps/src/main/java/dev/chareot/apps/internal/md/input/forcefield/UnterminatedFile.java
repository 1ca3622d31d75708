package dev.chareot.apps.internal.md.input.forcefield;

import dev.chareot.apps.internal.md.input.text.InputLine;
import dev.chareot.apps.internal.md.input.text.TextFile;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * A parameter file that does not close with END. Nothing shows whether its author left that out or
 * the file was truncated. A lost line might go unnoticed, too: it may have added a term to a
 * dihedral, overridden a wildcard or another file's entry, or been an NBFIX.
 *
 * @param named the types in its entries and MASS records
 * @param withNonbonded the types that it has NONBONDED entries for
 * @param hasEntries false if it stops before its first parameter
 */
record UnterminatedFile(
    TextFile file, Set<String> named, Set<String> withNonbonded, boolean hasEntries) {
  /**
   * Refuses the file unless the structure takes nothing from it but a complete water model. Files
   * of water and ions are often published without END. Water has no torsions and, in CHARMM's force
   * fields, no NBFIX, so nothing can be lost after its NONBONDED entries. The same holds for a
   * structure of one type, such as a metal, which has no unlike pair for an NBFIX.
   */
  void check(Set<String> usedTypes, Predicate<String> isWater, Consumer<String> warnings) {
    Optional<String> atRisk =
        usedTypes.stream()
            .filter(named::contains)
            .filter(
                type ->
                    !(withNonbonded.contains(type)
                        && (usedTypes.size() == 1 || isWater.test(type))))
            .findFirst();
    if (atRisk.isPresent() || !hasEntries) {
      throw new InputLine(file.name(), file.size(), "")
          .refuse(
              "the file does not close with END, so it may be cut off and lack parameters"
                  + atRisk.map(type -> " for type " + type).orElse("")
                  + "; if it is whole, add a line with END");
    }
    warnings.accept(file.name() + " does not close with END, so it may be cut off");
  }
}
