package dev.chareot.apps.internal.md.input.tcl;

import dev.chareot.apps.internal.md.input.text.InputLine;
import dev.chareot.apps.internal.md.input.text.TextFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a script that has only keywords, their values and {@code source}, and so needs no Tcl. */
final class PlainScript {
  private static final int MAX_DEPTH = 100;
  private static final Pattern ESCAPE = Pattern.compile("\\\\([ \"\\]{};#\\\\])");
  private static final Set<String> TCL_COMMANDS =
      Set.of(
          """
          after append apply array binary break callback case catch cd chan clock close concat continue
          coroutine dict encoding eof error eval exec exit expr fblocked fconfigure fcopy file
          fileevent flush for foreach format gets glob global if incr info interp join lappend lassign
          lindex linsert list llength lmap load lrange lrepeat lreplace lreverse lsearch lset lsort
          namespace open package pid proc puts pwd read regexp regsub rename return scan seek set socket
          split string subst switch tailcall tell throw time trace try unload unset update uplevel upvar
          variable vwait while yield"""
              .split("\\s+"));

  private PlainScript() {}

  /** Gives the commands to a handler, and returns the line at which Tcl is needed, if any. */
  static Optional<InputLine> read(TextFile file, TclCommandHandler handler) {
    return read(file, handler, 0);
  }

  private static Optional<InputLine> read(TextFile file, TclCommandHandler handler, int depth) {
    String text = String.join("\n", file.lines());
    ScriptScanner scanner = new ScriptScanner(text, 0, text.length());
    int number = 1;
    int counted = 0;
    while (scanner.nextCommand()) {
      number +=
          (int) text.substring(counted, scanner.position()).chars().filter(c -> c == '\n').count();
      counted = scanner.position();
      InputLine line = new InputLine(file.name(), number, "");
      String name = literal(scanner, "#=", line);
      if (name == null
          || name.contains("::")
          || TCL_COMMANDS.contains(name.toLowerCase(Locale.ROOT))) {
        return Optional.of(line);
      }
      scanner.takeEquals();
      List<String> words = new ArrayList<>();
      while (scanner.nextWord() && !scanner.sees("#")) {
        String word = literal(scanner, "#", line);
        if (word == null) {
          return Optional.of(line);
        }
        words.add(word);
      }
      if (name.equalsIgnoreCase("source")) {
        Optional<InputLine> needsTcl = source(words, line, handler, depth);
        if (needsTcl.isPresent()) {
          return needsTcl;
        }
      } else if (handler.command(name, words, line).isEmpty()) {
        // Nothing here can use a result, so the line is a keyword whose value was left out.
        handler.command(name, List.of(""), line);
      }
    }
    return Optional.empty();
  }

  private static Optional<InputLine> source(
      List<String> words, InputLine line, TclCommandHandler handler, int depth) {
    if (words.size() != 1) {
      return Optional.of(line);
    }
    if (depth == MAX_DEPTH) {
      throw line.refuse("files are nested more than " + MAX_DEPTH + " deep");
    }
    return read(handler.open(words.get(0), line), handler, depth + 1);
  }

  /** The value of the next word, or null if it has a substitution. */
  private static @Nullable String literal(ScriptScanner scanner, String stops, InputLine line) {
    boolean braced = scanner.sees("{");
    boolean quoted = scanner.sees("\"");
    String word = scanner.word(stops);
    if (word == null) {
      throw line.refuse((braced ? "a brace" : "a quote") + " is not closed");
    }
    String inner = braced || quoted ? word.substring(1, word.length() - 1) : word;
    if (braced) {
      return inner;
    }
    return inner.contains("$") || inner.contains("[")
        ? null
        : ESCAPE.matcher(inner.replace("\\\n", " ")).replaceAll("$1");
  }
}
