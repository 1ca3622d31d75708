package dev.chareot.apps.internal.md.input.tcl;

import dev.chareot.apps.internal.md.input.text.InputLine;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A position in a script, which reads on from there by Tcl's rules for quoting and substitution.
 */
final class TclScanner {
  private static final String ESCAPABLE = " $\"[]{};#\\";
  private static final int MAX_WORD = 1 << 16;

  private final InputLine script;
  private final String text;
  private final TclInterpreter interpreter;
  private int at;
  private int lineNumber;
  private boolean skipping;

  /** Starts at the beginning of a text that may have many lines. */
  TclScanner(InputLine script, TclInterpreter interpreter) {
    this.script = script;
    this.text = script.text();
    this.interpreter = interpreter;
    this.lineNumber = script.number();
  }

  /** The current file and line number, with no text. */
  InputLine line() {
    return new InputLine(script.source(), lineNumber, "");
  }

  boolean atEnd() {
    return at == text.length();
  }

  boolean sees(String start) {
    return text.startsWith(start, at);
  }

  boolean seesOneOf(String characters) {
    return !atEnd() && characters.indexOf(text.charAt(at)) >= 0;
  }

  /** Consumes the given text if it comes next, and returns whether it did. */
  boolean take(String start) {
    boolean found = sees(start);
    for (int i = 0; found && i < start.length(); i++) {
      next();
    }
    return found;
  }

  /** Consumes and returns what a pattern matches here, which may be nothing. */
  String take(Pattern pattern) {
    Matcher matcher = pattern.matcher(text).region(at, text.length());
    String found = matcher.lookingAt() ? matcher.group() : "";
    take(found);
    return found;
  }

  char next() {
    char next = text.charAt(at++);
    lineNumber += next == '\n' ? 1 : 0;
    return next;
  }

  /** Whether a space or a continued line comes next. */
  private boolean seesSpace() {
    return !atEnd() && (sees("\\\n") || (InputLine.isSpace(text.charAt(at)) && !sees("\n")));
  }

  void skipSpaces() {
    while (seesSpace()) {
      if (!take("\\\n")) {
        next();
      }
    }
  }

  /**
   * Whether the text is being skipped, as in the unused branch of a condition. Substitutions then
   * have no effect.
   */
  boolean skipping() {
    return skipping;
  }

  /** Runs a reader, with {@link #skipping} switched on unless its value is wanted. */
  String readIf(boolean wanted, Supplier<String> reader) {
    boolean before = skipping;
    skipping |= !wanted;
    String value = reader.get();
    skipping = before;
    return value;
  }

  /** Reads an unquoted word, up to a space or one of the characters in {@code stops}. */
  String bare(String stops) {
    return substituted(() -> seesSpace() || seesOneOf(stops));
  }

  String quoted() {
    InputLine start = line();
    next();
    String word = substituted(() -> sees("\""));
    if (!take("\"")) {
      throw start.refuse("a quote is not closed");
    }
    return word;
  }

  String braced() {
    return enclosed('{', '}', "a brace");
  }

  /** Reads a variable or a command in brackets, and returns its value. */
  String substitution() {
    InputLine start = line();
    if (sees("[")) {
      InputLine command = start.with(enclosed('[', ']', "a bracket"));
      return skipping ? "" : interpreter.evaluate(command);
    }
    next();
    String name = sees("{") ? braced() : take(TclInterpreter.NAME);
    return skipping ? "" : interpreter.variable(name, start);
  }

  private String enclosed(char open, char close, String what) {
    InputLine start = line();
    int first = at + 1;
    int depth = 0;
    while (!atEnd()) {
      char next = next();
      if (next == '\\' && !atEnd()) {
        next();
      } else if (next == open) {
        depth++;
      } else if (next == close && --depth == 0) {
        return text.substring(first, at - 1);
      }
    }
    throw start.refuse(what + " is not closed");
  }

  private String substituted(BooleanSupplier ended) {
    StringBuilder word = new StringBuilder();
    while (!atEnd() && !ended.getAsBoolean()) {
      if (seesOneOf("$[")) {
        word.append(substitution());
      } else if (take("\\\n")) {
        word.append(' ');
      } else {
        char next = next();
        // Any other backslash stays, for the sake of Windows paths.
        word.append(next == '\\' && seesOneOf(ESCAPABLE) ? next() : next);
      }
      if (word.length() > MAX_WORD) {
        throw line().refuse("a word is longer than the limit of " + MAX_WORD + " characters");
      }
    }
    return word.toString();
  }
}
