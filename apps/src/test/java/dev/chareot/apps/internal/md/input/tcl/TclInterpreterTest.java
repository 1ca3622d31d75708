package dev.chareot.apps.internal.md.input.tcl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.chareot.apps.internal.md.input.text.InputLine;
import dev.chareot.apps.internal.md.input.text.TextFile;
import dev.chareot.runtime.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TclInterpreterTest {
  private final List<String> commands = new ArrayList<>();

  private String run(String script) {
    TclCommandHandler handler =
        new TclCommandHandler() {
          @Override
          public void command(String name, List<String> arguments, InputLine line) {
            commands.add(line.place() + ": " + name + arguments);
          }

          @Override
          public TextFile open(String name, InputLine line) {
            return TextFile.of(name, name.equals("loop") ? "source loop" : "\nset b 2\nkey $a");
          }
        };
    return new TclInterpreter(handler).run(TextFile.of("job", script));
  }

  /** The values are those of tclsh 8.6. */
  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
      12.0 + 2.0 => 14.0
      1 + 2 * 3 - 4 => 3
      7 / 2 => 3
      -7 / 2 => -4
      -7 % 2 => 1
      7 / 2. => 3.5
      2 ** 3 ** 2 => 512
      -2 ** 2 => 4
      2 ** -1 => 0
      (1 + 2) * -3 => -9
      1e3 / 8 => 125.0
      {$a / 2 * sqrt(4)} => 10.0
      int(-2.7) + round(2.5) => 1
      max(1, 2.5, 2) + min(3, 4) + abs(-1) => 6.5
      pow(2, 3) + double($a) => 18.0
      {$word == "hexa" && $a > 9} => 1
      {$word ne {hexa} || !yes} => 0
      {10 == 10.0 && 9 < 10 && "b" >= "a"} => 1
      {$a < 5 ? $missing : [expr $a + 1]} => 11
      {0 && 1 / 0 || 1 || [nothing]} => 1
      """)
  void anExpressionHasTclsValue(String expression, String value) {
    assertThat(run("set a 10; set word hexa; expr " + expression)).isEqualTo(value);
    assertThat(commands).isEmpty();
  }

  @Property(tries = 50, seed = "1")
  void wholeDivisionAndRemainderRebuildTheDividend(
      @ForAll int a, @ForAll @IntRange(min = 1) int b) {
    assertThat(run("set a %d; set b -%d; expr {$a / $b * $b + $a %% $b}".formatted(a, b)))
        .isEqualTo(Integer.toString(a));
  }

  @ParameterizedTest
  @CsvSource({
    "1, 'job, line 3: one[1]'",
    "2, 'job, line 6: two[a b, c]'",
    "3, 'job, line 8: other[x4y]'"
  })
  void oneBranchRunsAndKeepsItsLineNumbers(int choice, String command) {
    run(
        "set n "
            + choice
            + """

        if {$n == 1} {
          one $n ;# a comment; with [brackets]
        } elseif { $n ==
                   2 } then {
          if 1 {two "a b" c}
        } else {
          other x[expr $n + 1]y
        }
        """);

    assertThat(commands).containsExactly(command);
  }

  @Test
  void aLoopRepeatsItsBodyWithEachValue() {
    String turns =
        run(
            """
            for { set t 300 } { $t > 100 } { incr t -100 } {
              incr turns
              heat $t
            }
            for {} 0 {} {never}
            set turns
            """);

    assertThat(commands).containsExactly("job, line 3: heat[300]", "job, line 3: heat[200]");
    assertThat(turns).isEqualTo("2");
  }

  @Test
  void aSourcedFileSharesVariablesAndNamesItsOwnLines() {
    run("set a 1\nsource other\nlast \\\n $b");

    assertThat(commands).containsExactly("other, line 3: key[1]", "job, line 3: last[2]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      proc f {} {}                       | the command 'proc' is not supported
      for {set i 0} {$i < 3} {incr i}    | the body must open on its line
      for {} 1 {} {}                     | more than the limit of 100000 commands
      incr i 0.5                         | must be a whole number
      exec tr "[:upper:]" x              | the command 'exec' is not supported
      set a [open x w]                   | the command 'open' is not supported
      set a [expr 1                      | a bracket is not closed
      expr 1 / 0                         | divides by zero
      expr sqrt(-1)                      | no finite value
      expr 9 ** 99                       | overflows
      expr 010 + 1                       | octal
      expr rand(1)                       | no function 'rand'
      expr 1 2                           | cannot work out the expression '1 2'
      expr {"a" + 1}                     | must be a number, not 'a'
      if {maybe} {}                      | cannot work out
      if {1}                             | lacks a condition or a body
      if 0 {} else {} {}                 | words after the last body
      else {}                            | must be on the line of the closing brace
      """)
  void whatIsBeyondTheLanguageIsRefusedWithItsLine(String line, String cause) {
    assertThatThrownBy(() -> run("if 1 {\n\n}\n" + line))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("job, line 4: ", cause);
  }

  @Test
  void endlessNestingAndGrowthAreRefused() {
    assertThatThrownBy(() -> run("source loop")).hasMessageContaining("nested more than");
    assertThatThrownBy(() -> run("expr " + "(".repeat(9999)))
        .hasMessageContaining("nested more than");
    assertThatThrownBy(() -> run("set a x" + "; set a $a$a".repeat(40)))
        .hasMessageContaining("longer than the limit");
  }

  @Property(tries = 300, seed = "1")
  void anyTextRunsOrIsRefused(@ForAll @Size(max = 12) List<@IntRange(max = 19) Integer> picks) {
    List<String> tokens =
        List.of(
            "expr ", "if ", "set a ", "$a", "{", "}", "[", "]", "\"", "\\", "\n", " ", "1", "-",
            "(", ")", "?", ":", "#", "$");
    Throwable thrown =
        catchThrowable(() -> run(picks.stream().map(tokens::get).collect(Collectors.joining())));

    assertThat(Stream.ofNullable(thrown)).allMatch(BadInputException.class::isInstance);
  }
}
