package dev.chareot.apps.internal.md.input.structure;

import dev.chareot.apps.internal.md.input.text.InputLine;
import dev.chareot.apps.internal.md.system.LonePairs;
import dev.chareot.runtime.BadInputException;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The contents of a PSF. Each array lists its terms' atoms consecutively, numbered from 0.
 *
 * @param source the file's name, for messages
 * @param dihedrals as listed, so one may come several times in a row, as may an improper or a
 *     cross-term
 * @param excludedPairs the pairs that the file excludes outright
 */
public record PsfStructure(
    String source,
    List<PsfAtom> atoms,
    int[] bonds,
    int[] angles,
    int[] dihedrals,
    int[] impropers,
    int[] crossTerms,
    int[] excludedPairs,
    LonePairs lonePairs) {
  /** A copy with these lone pairs, and no bond to any of them. */
  public PsfStructure withLonePairs(LonePairs all) {
    int[] real =
        IntStream.range(0, bonds.length)
            .filter(at -> all.numberOf(bonds[at]) < 0 && all.numberOf(bonds[at ^ 1]) < 0)
            .map(at -> bonds[at])
            .toArray();
    return new PsfStructure(
        source, atoms, real, angles, dihedrals, impropers, crossTerms, excludedPairs, all);
  }

  /** An exception about an atom, which points at that atom's line. */
  public BadInputException refuse(int atom, String cause) {
    return new InputLine(source, atoms.get(atom).line(), "").refuse(cause);
  }

  public String describe(int atom) {
    return "atom " + (atom + 1) + " (" + atoms.get(atom).label() + ")";
  }
}
