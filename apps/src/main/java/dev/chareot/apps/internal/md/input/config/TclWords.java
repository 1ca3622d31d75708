package dev.chareot.apps.internal.md.input.config;

import dev.chareot.apps.internal.md.input.text.Line;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Splits a line into commands and words by Tcl's rules for quoting and variables. */
final class TclWords {
  private static final String ESCAPABLE = " $\"[]{};#\\";

  private final Line line;
  private final String text;
  private final Map<String, String> variables;
  private int at;

  TclWords(Line line, Map<String, String> variables) {
    this.line = line;
    this.text = line.text();
    this.variables = variables;
  }

  /** Moves to the start of the next command, if the line has one. */
  boolean nextCommand() {
    while (at < text.length() && (Line.isSpace(text.charAt(at)) || sees(';'))) {
      at++;
    }
    return hasWord();
  }

  /** Reads the command's name, and the equals sign that NAMD allows after a keyword. */
  String name() {
    String name = substituted("=;#", true);
    if (hasWord() && sees('=')) {
      at++;
    }
    return name;
  }

  List<String> arguments() {
    List<String> words = new ArrayList<>();
    while (hasWord()) {
      words.add(word());
    }
    return words;
  }

  private boolean hasWord() {
    while (at < text.length() && Line.isSpace(text.charAt(at))) {
      at++;
    }
    return at < text.length() && !sees(';') && !sees('#');
  }

  private String word() {
    if (sees('{')) {
      return braced();
    }
    if (!sees('"')) {
      return substituted(";#", true);
    }
    at++;
    String word = substituted("\"", false);
    if (!sees('"')) {
      throw line.refuse("a quote is not closed on this line");
    }
    at++;
    return word;
  }

  private String braced() {
    int start = at + 1;
    for (int depth = 0; at < text.length(); at++) {
      if (sees('{')) {
        depth++;
      } else if (sees('}') && --depth == 0) {
        return text.substring(start, at++);
      }
    }
    throw line.refuse("a brace is not closed on this line");
  }

  private String substituted(String stops, boolean stopsAtSpace) {
    StringBuilder word = new StringBuilder();
    while (at < text.length() && stops.indexOf(text.charAt(at)) < 0) {
      if (stopsAtSpace && Line.isSpace(text.charAt(at))) {
        break;
      }
      char next = text.charAt(at++);
      if (next == '[') {
        throw line.refuse(
            "Tcl in brackets is not supported; write the value of "
                + Line.quote(text.substring(at - 1).strip()));
      } else if (next == '$') {
        word.append(variable());
      } else if (next == '\\' && at < text.length() && ESCAPABLE.indexOf(text.charAt(at)) >= 0) {
        word.append(text.charAt(at++));
      } else {
        word.append(next);
      }
    }
    return word.toString();
  }

  private String variable() {
    String name = sees('{') ? braced() : bareName();
    String value = variables.get(name);
    if (value == null) {
      throw line.refuse("the variable " + Line.quote("$" + name) + " has not been set");
    }
    return value;
  }

  private String bareName() {
    int start = at;
    while (at < text.length() && (Character.isLetterOrDigit(text.charAt(at)) || sees('_'))) {
      at++;
    }
    return text.substring(start, at);
  }

  private boolean sees(char character) {
    return at < text.length() && text.charAt(at) == character;
  }
}
