package dev.chareot.apps.internal.md.input.forcefield;

import dev.chareot.apps.internal.md.input.text.Line;
import dev.chareot.apps.internal.md.input.text.TextFile;
import org.jspecify.annotations.Nullable;

/** The statements of a CHARMM file: in upper case, without titles and comments, lines joined. */
final class Statements {
  private static final String CONTINUED = "-";

  private final TextFile file;
  private int index;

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
        String start = line.text().substring(0, line.text().length() - 1);
        line = line.with((start + " " + nextLine().text()).strip());
      }
      if (!line.words().isEmpty()) {
        return line.upperCase();
      }
    }
    return null;
  }

  private Line nextLine() {
    Line line = file.line(index++).before('!');
    return line.with(line.text().strip());
  }
}
