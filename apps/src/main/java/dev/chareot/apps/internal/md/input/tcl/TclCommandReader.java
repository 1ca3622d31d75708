package dev.chareot.apps.internal.md.input.tcl;

import dev.chareot.apps.internal.md.input.text.InputLine;
import java.util.ArrayList;
import java.util.List;

/** Splits a script into commands and words. As in NAMD, a comment may follow a command. */
final class TclCommandReader {
  private static final String ENDS = "\n;#";

  private final TclScanner scanner;

  TclCommandReader(TclScanner scanner) {
    this.scanner = scanner;
  }

  /** Moves to the start of the next command, if there is one. */
  boolean hasNext() {
    while (!hasWord() && !scanner.atEnd()) {
      if (scanner.next() == '#') {
        skipComment();
      }
    }
    return !scanner.atEnd();
  }

  /** Reads the command's name, and the equals sign that NAMD allows after a keyword. */
  InputLine name() {
    InputLine name = scanner.line().with(scanner.bare(ENDS + "="));
    scanner.skipSpaces();
    scanner.take("=");
    return name;
  }

  /** Reads the rest of the command. Each word knows the line on which it starts. */
  List<InputLine> arguments() {
    List<InputLine> words = new ArrayList<>();
    while (hasWord()) {
      words.add(scanner.line().with(word()));
    }
    return words;
  }

  private String word() {
    if (scanner.sees("{")) {
      return scanner.braced();
    }
    return scanner.sees("\"") ? scanner.quoted() : scanner.bare(ENDS);
  }

  private boolean hasWord() {
    scanner.skipSpaces();
    return !scanner.atEnd() && !scanner.seesOneOf(ENDS);
  }

  private void skipComment() {
    while (!scanner.atEnd() && !scanner.sees("\n")) {
      if (!scanner.take("\\\n")) {
        scanner.next();
      }
    }
  }
}
