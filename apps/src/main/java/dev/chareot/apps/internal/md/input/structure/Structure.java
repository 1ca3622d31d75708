package dev.chareot.apps.internal.md.input.structure;

import dev.chareot.apps.internal.md.input.text.Line;
import dev.chareot.runtime.BadInputException;
import java.util.List;

/**
 * What a PSF holds. Each array lists the atoms of its terms in a row, numbered from 0.
 *
 * @param source the file's name, for messages
 * @param excludedPairs the pairs that the file excludes outright
 */
public record Structure(
    String source,
    List<PsfAtom> atoms,
    int[] bonds,
    int[] angles,
    int[] dihedrals,
    int[] impropers,
    int[] crossTerms,
    int[] excludedPairs) {

  /** Refuses something about an atom, at that atom's line. */
  public BadInputException refuse(int atom, String cause) {
    return new Line(source, atoms.get(atom).line(), "").refuse(cause);
  }

  public String describe(int atom) {
    return "atom " + (atom + 1) + " (" + atoms.get(atom).label() + ")";
  }
}
