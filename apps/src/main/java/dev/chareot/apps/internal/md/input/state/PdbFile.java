package dev.chareot.apps.internal.md.input.state;

import dev.chareot.apps.internal.md.input.structure.PsfAtom;
import dev.chareot.apps.internal.md.input.structure.PsfStructure;
import dev.chareot.apps.internal.md.input.text.InputLine;
import dev.chareot.apps.internal.md.input.text.TextFile;
import dev.chareot.runtime.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * The atoms of a PDB file.
 *
 * @param vectors x, y and z of each atom
 */
public record PdbFile(TextFile file, List<InputLine> records, double[] vectors) {
  private static final int NAME_START = 12;
  private static final int NAME_END = 16;
  private static final int X_START = 30;
  private static final int WIDTH = 8;
  private static final int FACTOR_START = X_START + 3 * WIDTH;
  private static final int FACTOR_WIDTH = 6;
  private static final int SERIALS = 100_000;
  private static final List<String> FIELDS =
      List.of("x (columns 31-38)", "y (columns 39-46)", "z (columns 47-54)");

  /**
   * The numeric columns of an atom's line, in order. O is the occupancy and B the temperature
   * factor.
   */
  public enum Column {
    X,
    Y,
    Z,
    O,
    B
  }

  /** Reads a file that must have an entry for each atom of a structure. */
  public static PdbFile read(TextFile file, PsfStructure structure) {
    List<InputLine> records = atomRecords(file, structure.atoms().size());
    double[] vectors = new double[3 * records.size()];
    for (int atom = 0; atom < records.size(); atom++) {
      InputLine line = records.get(atom);
      List<String> fields = line.text().indexOf('\t') < 0 ? byColumn(line) : byWord(line);
      for (int axis = 0; axis < 3; axis++) {
        vectors[3 * atom + axis] = line.real(fields.get(axis), FIELDS.get(axis));
      }
    }
    if (records.size() != structure.atoms().size()) {
      throw new BadInputException(
          "%s has %d atoms, but %s has %d"
              .formatted(
                  file.name(), records.size(), structure.source(), structure.atoms().size()));
    }
    return new PdbFile(file, records, vectors);
  }

  /**
   * The ATOM and HETATM lines of the first model. An END counts only once there are enough atoms,
   * because NAMD accepts concatenated files with an END left between them.
   */
  private static List<InputLine> atomRecords(TextFile file, int atoms) {
    List<InputLine> records = new ArrayList<>();
    for (int index = 0; index < file.size(); index++) {
      String text = file.lines().get(index).stripLeading();
      if (startsWith(text, "ATOM") || startsWith(text, "HETATM")) {
        records.add(file.line(index).with(text));
      } else if (startsWith(text, "ENDMDL")
          || (startsWith(text, "END") && records.size() >= atoms)) {
        break;
      }
    }
    return records;
  }

  private static boolean startsWith(String text, String record) {
    return text.regionMatches(true, 0, record, 0, record.length());
  }

  private static List<String> byColumn(InputLine line) {
    if (line.text().length() < X_START + 3 * WIDTH) {
      throw line.refuse("the line is cut off or out of column: x, y and z go in columns 31-54");
    }
    return List.of(column(line, 0), column(line, 1), column(line, 2));
  }

  private static String column(InputLine line, int axis) {
    return line.text().substring(X_START + axis * WIDTH, X_START + (axis + 1) * WIDTH).strip();
  }

  /** Tabs destroy the columns, but x, y and z are still the first words with a decimal point. */
  private static List<String> byWord(InputLine line) {
    List<String> words = line.words().stream().dropWhile(word -> !word.contains(".")).toList();
    if (words.size() < 3) {
      throw line.refuse("the line is cut off: it lacks x, y and z");
    }
    return words;
  }

  /** The value in one column for every atom. */
  @SuppressWarnings("EnumOrdinal") // The constants are in the order of the columns.
  public double[] column(Column column) {
    int index = column.ordinal();
    return IntStream.range(0, records.size())
        .mapToDouble(
            atom ->
                index < 3
                    ? vectors[3 * atom + index]
                    : factor(records.get(atom), index - 3, column))
        .toArray();
  }

  /** As in NAMD, a blank occupancy is 1 and a blank temperature factor 0. */
  private static double factor(InputLine line, int index, Column column) {
    String text = factorText(line, index);
    if (text.isEmpty()) {
      return column == Column.O ? 1 : 0;
    }
    return line.real(text, "column " + column);
  }

  private static String factorText(InputLine line, int index) {
    if (line.text().indexOf('\t') >= 0) {
      List<String> words = byWord(line);
      // A segment or an element may follow z directly.
      return words.subList(3, words.size()).stream()
          .takeWhile(word -> !Character.isLetter(word.charAt(0)))
          .skip(index)
          .findFirst()
          .orElse("");
    }
    int length = line.text().length();
    int start = Math.min(length, FACTOR_START + index * FACTOR_WIDTH);
    return line.text().substring(start, Math.min(length, start + FACTOR_WIDTH)).strip();
  }

  /**
   * Each atom's line in standard columns, for output. A line with tabs is rebuilt from the PSF's
   * names.
   */
  public List<String> inColumns(PsfStructure structure) {
    List<String> lines = new ArrayList<>(records.size());
    for (int atom = 0; atom < records.size(); atom++) {
      InputLine line = records.get(atom);
      lines.add(
          line.text().indexOf('\t') < 0
              ? line.text()
              : rebuilt(line, atom + 1, structure.atoms().get(atom)));
    }
    return lines;
  }

  private static String rebuilt(InputLine line, int serial, PsfAtom atom) {
    String name = atom.name().length() < NAME_END - NAME_START ? " " + atom.name() : atom.name();
    String id = atom.residueId();
    // The last four digits, and then an insertion code or a space.
    String coded = Character.isDigit(id.charAt(id.length() - 1)) ? id + " " : id;
    return String.format(
        Locale.ROOT,
        "ATOM  %5d %-4.4s %-4.4s %5s   %24s%6.6s%6.6s      %-4.4s",
        serial % SERIALS,
        name,
        atom.residue(),
        coded.substring(Math.max(0, coded.length() - "1234A".length())),
        "",
        factorText(line, 0),
        factorText(line, 1),
        atom.segment());
  }

  /**
   * Warns if an atom's name differs from the PSF's. Atoms are matched by order alone, so that
   * suggests that the order differs.
   */
  public void warnOfOtherNames(PsfStructure structure, Consumer<String> warnings) {
    for (int atom = 0; atom < records.size(); atom++) {
      InputLine line = records.get(atom);
      if (line.text().indexOf('\t') >= 0) {
        continue;
      }
      String name = line.text().substring(NAME_START, NAME_END).strip();
      if (!startsWith(structure.atoms().get(atom).name(), name)) {
        warnings.accept(
            "%s: the name %s differs from %s of %s; atoms are matched by their order"
                .formatted(line.place(), name, structure.describe(atom), structure.source()));
        return;
      }
    }
  }
}
