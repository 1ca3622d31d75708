package dev.chareot.apps.internal.md.input.structure;

import dev.chareot.apps.internal.md.input.text.InputLine;
import dev.chareot.apps.internal.md.input.text.TextFile;
import dev.chareot.apps.internal.md.system.LonePairs;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Reads a protein structure file (PSF). Columns are split at spaces, which works for every dialect.
 */
public final class PsfReader {
  private static final int TORSION = 4;

  private final TextFile file;
  private final Map<String, PsfSection> sections;

  private PsfReader(TextFile file) {
    this.file = file;
    this.sections = PsfSection.index(file);
  }

  public static PsfStructure read(TextFile file) {
    InputLine header = header(file);
    if (header.words().contains("DRUDE")) {
      throw header.refuse("Drude particles are not supported");
    }
    return new PsfReader(file).structure(header.words().contains("CMAP"));
  }

  private static InputLine header(TextFile file) {
    for (int index = 0; index < file.size(); index++) {
      InputLine line = file.line(index).upperCase().before('!');
      if (line.words().isEmpty()) {
        continue;
      }
      if (!line.words().get(0).equals("PSF")) {
        throw line.refuse("this is not a PSF file: it does not start with the word PSF");
      }
      return line;
    }
    throw file.refuse("the PSF file is empty");
  }

  private PsfStructure structure(boolean announcesCrossTerms) {
    List<PsfAtom> atoms = atoms(section("NATOM"));
    int count = atoms.size();
    int[] bonds = terms("NBOND", 2, count);
    int[] angles = terms("NTHETA", 3, count);
    int[] dihedrals = terms("NPHI", TORSION, count);
    int[] impropers = terms("NIMPHI", TORSION, count);
    int[] excluded = excludedPairs(section("NNB"), count);
    boolean hasCrossTerms = announcesCrossTerms || sections.containsKey("NCRTERM");
    int[] crossTerms = hasCrossTerms ? terms("NCRTERM", 2 * TORSION, count) : new int[0];
    PsfSection listed = sections.get("NUMLP");
    LonePairs lonePairs =
        listed == null || listed.count() == 0
            ? LonePairs.of(Stream.of())
            : LonePairSection.read(listed, atoms);
    return new PsfStructure(
        file.name(), atoms, bonds, angles, dihedrals, impropers, crossTerms, excluded, lonePairs);
  }

  private PsfSection section(String name) {
    PsfSection section = sections.get(name);
    if (section == null) {
      throw file.cutOff("it has no !" + name + " section");
    }
    return section;
  }

  private static List<PsfAtom> atoms(PsfSection section) {
    List<InputLine> lines = section.body();
    section.requireSize(section.count(), lines.size(), "atoms");
    if (lines.isEmpty()) {
      throw section.heading().refuse("the structure has no atoms");
    }
    List<PsfAtom> atoms = new ArrayList<>(lines.size());
    for (InputLine line : lines) {
      atoms.add(PsfAtom.parse(line, atoms.size() + 1));
    }
    return atoms;
  }

  private int[] terms(String name, int arity, int atomCount) {
    PsfSection section = section(name);
    int[] atoms =
        section.integers((long) section.count() * arity, "an atom in !" + name, 1, atomCount);
    int group = Math.min(arity, TORSION);
    for (int at = 0; at < atoms.length; at++) {
      atoms[at]--;
      for (int earlier = at - at % group; earlier < at; earlier++) {
        if (atoms[earlier] == atoms[at]) {
          throw section
              .heading()
              .refuse(
                  "entry %d of !%s names atom %d twice"
                      .formatted(at / arity + 1, name, atoms[at] + 1));
        }
      }
    }
    return atoms;
  }

  /**
   * Reads the explicit exclusions. The section lists all partners, and then where each atom's part
   * of that list ends.
   */
  private static int[] excludedPairs(PsfSection section, int atomCount) {
    int count = section.count();
    if (count == 0) {
      return new int[0];
    }
    int[] numbers =
        section.integers(
            (long) count + atomCount, "an entry of !NNB", 0, Math.max(count, atomCount));
    int[] pairs = new int[2 * count];
    int next = 0;
    for (int atom = 0; atom < atomCount; atom++) {
      int end = numbers[count + atom];
      if (end < next || end > count || (atom == atomCount - 1 && end < count)) {
        throw section.heading().refuse("!NNB has a bad list position for atom " + (atom + 1));
      }
      for (; next < end; next++) {
        int partner = numbers[next] - 1;
        if (partner < 0 || partner >= atomCount || partner == atom) {
          throw section
              .heading()
              .refuse("!NNB cannot exclude atom " + (partner + 1) + " from atom " + (atom + 1));
        }
        pairs[2 * next] = atom;
        pairs[2 * next + 1] = partner;
      }
    }
    return pairs;
  }
}
