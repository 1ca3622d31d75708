package dev.chareot.apps.internal.md.input.tcl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.chareot.apps.internal.md.input.config.ConfigScript;
import dev.chareot.apps.internal.md.input.text.TextFile;
import dev.chareot.runtime.BadInputException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class PlainScriptTest {
  private static ConfigScript readWithoutTcl(String text) {
    Path here = Path.of("");
    ScriptAccess access =
        new ScriptAccess(
            here,
            here,
            false,
            ScriptAccess.Repetition.NEVER,
            1,
            "absent-tclsh",
            Duration.ofSeconds(20));
    return new ScriptRun<>(
            TextFile.of("job", text),
            access,
            () -> new ConfigScript(given -> TextFile.of(given.value(), "source loop"), List.of()))
        .handler();
  }

  @Test
  void keywordsAndValuesNeedNoTcl() {
    assertThat(readWithoutTcl("CUTOFF = 12 # $a [b]\r\nminimize 5; run \\\n 10").stages())
        .isEqualTo(2);
  }

  @Test
  void aMissingShellIsNamedWithHowToGetIt() {
    assertThatThrownBy(() -> readWithoutTcl("cutoff 12\nset a 1"))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("job, line 2: ", "absent-tclsh was not found", "apt install tcl");
  }

  @Test
  void aFileThatSourcesItselfIsRefused() {
    assertThatThrownBy(() -> readWithoutTcl("source loop"))
        .hasMessageContaining("nested more than");
  }

  @Property(tries = 200, seed = "1")
  void anyTextIsReadOrRefusedAndKeepsItsLines(
      @ForAll @Size(max = 12) List<@IntRange(max = 14) Integer> picks) {
    List<String> tokens =
        List.of(
            "margin ", "if ", "set a ", "=", "{", "}", "[", "]", "\"", "\\", "\n", " ", "1", "#",
            ";");
    String text = picks.stream().map(tokens::get).collect(Collectors.joining());
    TextFile file = TextFile.of("job", text);
    Throwable thrown =
        catchThrowable(() -> PlainScript.read(file, new ConfigScript(given -> file, List.of())));

    assertThat(Stream.ofNullable(thrown)).allMatch(BadInputException.class::isInstance);
    assertThat(LenientSyntax.toTcl(file, "margin"::equals).split("\n", -1))
        .hasSize(Math.max(1, file.size()));
  }
}
