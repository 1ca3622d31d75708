package dev.chareot.apps.internal.md.input.tcl;

import dev.chareot.apps.internal.md.input.text.InputLine;
import dev.chareot.runtime.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Evaluates the argument of {@code expr} as it parses it. */
final class TclExpression {
  private static final Pattern NUMBER = Pattern.compile("(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?");

  /** The binary operators, from the loosest to the tightest. */
  private static final List<List<String>> LEVELS =
      List.of(
          List.of("||"),
          List.of("&&"),
          List.of("==", "!=", "eq", "ne"),
          List.of("<=", ">=", "<", ">"),
          List.of("+", "-"),
          List.of("*", "/", "%"));

  private final InputLine line;
  private final TclScanner scanner;
  private final TclInterpreter interpreter;

  private TclExpression(InputLine line, TclInterpreter interpreter) {
    this.line = line;
    this.scanner = new TclScanner(line, interpreter);
    this.interpreter = interpreter;
  }

  static String evaluate(InputLine line, TclInterpreter interpreter) {
    TclExpression expression = new TclExpression(line, interpreter);
    String value = expression.conditional();
    if (!expression.scanner.atEnd()) {
      throw expression.malformed();
    }
    return value;
  }

  private String conditional() {
    String condition = binary(0);
    if (!take("?")) {
      return condition;
    }
    boolean holds = isTrue(condition);
    String first = scanner.readIf(holds, this::inner);
    expect(":");
    String second = scanner.readIf(!holds, this::inner);
    return holds ? first : second;
  }

  private String inner() {
    return interpreter.nested(line, this::conditional);
  }

  private String binary(int level) {
    if (level == LEVELS.size()) {
      return power();
    }
    String value = binary(level + 1);
    for (String operator = operator(level); !operator.isEmpty(); operator = operator(level)) {
      if (operator.equals("||") || operator.equals("&&")) {
        boolean left = isTrue(value);
        boolean decided = left == operator.equals("||");
        String right = scanner.readIf(!decided, () -> binary(level + 1));
        value = TclArithmetic.of(decided ? left : isTrue(right));
      } else {
        value = apply(operator, value, binary(level + 1));
      }
    }
    return value;
  }

  private String operator(int level) {
    for (String operator : LEVELS.get(level)) {
      if (take(operator)) {
        return operator;
      }
    }
    return "";
  }

  private String power() {
    String base = unary();
    return take("**") ? apply("**", base, interpreter.nested(line, this::power)) : base;
  }

  private String unary() {
    if (take("!")) {
      return TclArithmetic.of(!isTrue(interpreter.nested(line, this::unary)));
    }
    if (scanner.seesOneOf("+-")) {
      return apply(String.valueOf(scanner.next()), "0", interpreter.nested(line, this::unary));
    }
    return operand();
  }

  private String operand() {
    if (take("(")) {
      String value = inner();
      expect(")");
      return value;
    }
    if (scanner.seesOneOf("$[")) {
      return scanner.substitution();
    }
    if (scanner.seesOneOf("\"{")) {
      return scanner.sees("{") ? scanner.braced() : scanner.quoted();
    }
    String number = scanner.take(NUMBER);
    return number.isEmpty() ? named() : number;
  }

  private String named() {
    String name = scanner.take(TclInterpreter.NAME);
    if (TclArithmetic.isTruthWord(name)) {
      return name;
    }
    if (name.isEmpty() || !take("(")) {
      throw malformed();
    }
    List<String> arguments = new ArrayList<>();
    do {
      arguments.add(inner());
    } while (take(","));
    expect(")");
    return scanner.skipping() ? "" : TclArithmetic.call(name, arguments, line);
  }

  private String apply(String operator, String left, String right) {
    return scanner.skipping() ? "" : TclArithmetic.apply(operator, left, right, line);
  }

  private boolean isTrue(String value) {
    return !scanner.skipping() && TclArithmetic.isTrue(value, line);
  }

  private boolean take(String token) {
    do {
      scanner.skipSpaces();
    } while (scanner.take("\n"));
    return scanner.take(token);
  }

  private void expect(String token) {
    if (!take(token)) {
      throw malformed();
    }
  }

  private BadInputException malformed() {
    return line.refuse("cannot work out the expression " + InputLine.quote(line.text().strip()));
  }
}
