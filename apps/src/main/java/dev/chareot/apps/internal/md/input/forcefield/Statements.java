package dev.chareot.apps.internal.md.input.forcefield;

import dev.chareot.apps.internal.md.input.text.Line;
import dev.chareot.apps.internal.md.input.text.TextFile;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The statements of a CHARMM file: in upper case, without titles and comments, lines joined. */
final class Statements {
  private static final String CONTINUED = "-";

  private final TextFile file;
  private int index;
  private boolean inBraces;

  Statements(TextFile file) {
    this.file = file;
  }

  /** The next statement, which has at least one word, or null at the end of the file. */
  @Nullable Line next() {
    while (index < file.size()) {
      Line line = nextLine();
      if (line.text().startsWith("*")) {
        continue;
      }
      while (line.text().endsWith(CONTINUED) && index < file.size()) {
        line = line.with(line.text().substring(0, line.text().length() - 1).strip());
        if (isHeading(line) && hasTwoNumbersInARow(file.line(index).before('!').words())) {
          break;
        }
        line = line.with((line.text() + " " + nextLine().text()).strip());
      }
      if (!line.words().isEmpty()) {
        return line.upperCase();
      }
    }
    return null;
  }

  /** Such a heading may keep its dash though its further options are gone, and an entry follows. */
  private static boolean isHeading(Line line) {
    List<String> words = line.upperCase().words();
    Section section = words.isEmpty() ? null : Section.headedBy(words.get(0));
    return section == Section.NONBONDED || section == Section.NBFIX;
  }

  /** Every entry has them, while options alternate with their values. */
  static boolean hasTwoNumbersInARow(List<String> words) {
    return IntStream.range(1, words.size())
        .anyMatch(at -> Line.isNumber(words.get(at - 1)) && Line.isNumber(words.get(at)));
  }

  private Line nextLine() {
    Line line = file.line(index++);
    String text =
        inBraces || line.text().indexOf('{') >= 0 ? outsideBraces(line.text()) : line.text();
    return line.with(line.with(text).before('!').text().strip());
  }

  /** NAMD takes text in braces as a comment, which may cover several lines. */
  private String outsideBraces(String text) {
    if (!inBraces && text.stripLeading().startsWith("*")) {
      return text;
    }
    StringBuilder outside = new StringBuilder();
    for (int at = 0; at < text.length() && (inBraces || text.charAt(at) != '!'); at++) {
      char next = text.charAt(at);
      inBraces |= next == '{';
      outside.append(inBraces ? ' ' : next);
      inBraces &= next != '}';
    }
    return outside.toString();
  }
}
