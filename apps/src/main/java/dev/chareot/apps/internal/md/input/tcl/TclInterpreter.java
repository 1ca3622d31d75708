package dev.chareot.apps.internal.md.input.tcl;

import dev.chareot.apps.internal.md.input.text.InputLine;
import dev.chareot.apps.internal.md.input.text.TextFile;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** Runs Tcl scripts, and passes the commands that are not Tcl's own to a handler. */
public final class TclInterpreter {
  static final Pattern NAME = Pattern.compile("[\\p{L}\\d_]+");

  private static final int MAX_DEPTH = 100;
  private static final int MAX_COMMANDS = 100_000;

  /**
   * The commands of Tcl and NAMD that are not implemented. They are refused before their arguments
   * are evaluated.
   */
  private static final Set<String> UNSUPPORTED =
      Set.of(
          """
          foreach while break continue proc eval exec catch switch unset append lappend cd open close gets
          read file glob info list lindex llength split join string format scan regexp regsub array
          global clock pwd package return exit error startup rescalevels reinitatoms checkpoint revert
          measure move moveallby callback coorfile cv abort istrue isset"""
              .split("\\s+"));

  private final TclCommandHandler handler;
  private final Map<String, String> variables = new HashMap<>();
  private int depth;
  private int commandsRun;

  public TclInterpreter(TclCommandHandler handler) {
    this.handler = handler;
  }

  /** Runs a file, and returns the value of its last command. */
  public String run(TextFile file) {
    return evaluate(new InputLine(file.name(), 1, String.join("\n", file.lines())));
  }

  String evaluate(InputLine script) {
    return nested(
        script,
        () -> {
          TclCommandReader commands = new TclCommandReader(new TclScanner(script, this));
          String value = "";
          while (commands.hasNext()) {
            value = execute(commands);
          }
          return value;
        });
  }

  /**
   * Evaluates something one level deeper. The depth is limited, so that endless nesting gives an
   * error instead of a stack overflow.
   */
  String nested(InputLine place, Supplier<String> inner) {
    if (++depth > MAX_DEPTH) {
      throw place.refuse("files, braces or brackets are nested more than " + MAX_DEPTH + " deep");
    }
    String value = inner.get();
    depth--;
    return value;
  }

  String variable(String name, InputLine line) {
    String value = variables.get(name);
    if (value == null) {
      throw line.refuse("the variable " + InputLine.quote("$" + name) + " has not been set");
    }
    return value;
  }

  private String execute(TclCommandReader commands) {
    InputLine line = commands.name();
    String name = line.text().toLowerCase(Locale.ROOT);
    count(line);
    if (UNSUPPORTED.contains(name)) {
      throw line.refuse(
          "the command '%s' is not supported; the commands are set, incr, expr, if, for, source, run, minimize, reinitvels and output"
              .formatted(line.text()));
    }
    List<InputLine> words = commands.arguments();
    List<String> texts = words.stream().map(InputLine::text).toList();
    return switch (name) {
      case "set" -> set(texts, line);
      case "expr" -> TclExpression.evaluate(line.with(String.join(" ", texts)), this);
      case "if" -> branch(new ArrayDeque<>(words), line);
      case "for" -> loop(words, line);
      case "incr" -> increment(texts, line);
      case "else", "elseif" ->
          throw line.refuse("'" + name + "' must be on the line of the closing brace before it");
      case "source" -> source(texts, line);
      default -> {
        handler.command(line.text(), texts, line);
        yield "";
      }
    };
  }

  private void count(InputLine command) {
    if (++commandsRun > MAX_COMMANDS) {
      throw command.refuse("the script runs more than the limit of " + MAX_COMMANDS + " commands");
    }
  }

  private boolean holds(InputLine condition) {
    return TclArithmetic.isTrue(TclExpression.evaluate(condition, this), condition);
  }

  private String loop(List<InputLine> words, InputLine line) {
    if (words.size() != 4) {
      throw line.refuse("'for' needs {start} {test} {next} {body}; the body must open on its line");
    }
    for (evaluate(words.get(0)); holds(words.get(1)); evaluate(words.get(2))) {
      // Each iteration counts as a command, so that an endless loop with an empty body still hits
      // the limit.
      count(line);
      evaluate(words.get(3));
    }
    return "";
  }

  private String increment(List<String> words, InputLine line) {
    if (words.isEmpty() || words.size() > 2) {
      throw line.refuse("'incr' needs a name, and may have an amount");
    }
    String name = words.get(0);
    String amount = words.size() == 2 ? words.get(1) : "1";
    variables.put(name, TclArithmetic.wholeSum(variables.getOrDefault(name, "0"), amount, line));
    return variable(name, line);
  }

  private String set(List<String> words, InputLine line) {
    if (words.size() == 2) {
      variables.put(words.get(0), words.get(1));
    } else if (words.size() != 1) {
      throw line.refuse("'set' needs a name and one value; quote a value that has spaces");
    }
    return variable(words.get(0), line);
  }

  private String source(List<String> words, InputLine line) {
    if (words.size() != 1) {
      throw line.refuse("'source' needs one file name; quote a name that has spaces");
    }
    return run(handler.open(words.get(0), line));
  }

  private String branch(Deque<InputLine> words, InputLine line) {
    InputLine chosen = null;
    do {
      InputLine condition = clause(words, line);
      skip(words, "then");
      InputLine body = clause(words, line);
      if (chosen == null && holds(condition)) {
        chosen = body;
      }
    } while (skip(words, "elseif"));
    InputLine otherwise =
        skip(words, "else") || !words.isEmpty() ? clause(words, line) : line.with("");
    if (!words.isEmpty()) {
      throw words.peek().refuse("there are words after the last body of 'if'");
    }
    return evaluate(chosen == null ? otherwise : chosen);
  }

  private static InputLine clause(Deque<InputLine> words, InputLine line) {
    if (words.isEmpty()) {
      throw line.refuse(
          "'if' lacks a condition or a body; a body's brace must open on the line before it");
    }
    return words.remove();
  }

  private static boolean skip(Deque<InputLine> words, String word) {
    boolean found = !words.isEmpty() && words.peek().text().equalsIgnoreCase(word);
    if (found) {
      words.remove();
    }
    return found;
  }
}
