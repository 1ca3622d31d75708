package dev.chareot.apps.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chareot.apps.BundledPrograms;
import dev.chareot.apps.internal.md.SampleKeywords;
import dev.chareot.runtime.Chareot;
import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.Program;
import dev.chareot.runtime.Settings;
import dev.chareot.runtime.Shape;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Field;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Checkpoints of both formats outlast any renaming of the runtime's and the programs' insides. */
class RenamedProductTest {

  private static final String STENCIL = "stencil --chares 3x3 --block 3";
  private static final String ADAPTIVE = "adaptive --levels 6";
  private static final String PAGERANK = "pagerank --pages 60 --chares 4";
  private static final String CG = "cg --size 12 --chares 4";

  private static RenamedProduct renamed;

  @TempDir Path folder;

  /** Restarts a bundled program, and gives its result as text. Both versions of the code run it. */
  public static final class Restart implements BiFunction<Path, List<String>, String> {
    @Override
    public String apply(Path checkpoint, List<String> command) {
      Program<?> program = BundledPrograms.named(command.get(0)).orElseThrow();
      Settings settings =
          new Settings()
              .workers(2)
              .chaos(1)
              .steps(24)
              .restartFrom(checkpoint)
              .out(new PrintStream(OutputStream.nullOutputStream()));
      try (Chareot chareot = Chareot.start(settings)) {
        String[] arguments = command.subList(1, command.size()).toArray(new String[0]);
        return String.valueOf(chareot.run(program, arguments).result());
      }
    }
  }

  @BeforeAll
  static void rename(@TempDir Path classes) throws IOException {
    renamed = RenamedProduct.in(classes, Restart.class);
  }

  @AfterAll
  static void close() throws IOException {
    renamed.close();
  }

  @Test
  void theCodeIsReallyRenamed() throws ReflectiveOperationException {
    Class<?> programs = renamed.loadClass(BundledPrograms.class.getName());
    assertThat(programs.getMethod("named", String.class).invoke(null, "stencil").toString())
        .contains(".internal.moved.", RenamedProduct.MARK);
    assertThat(renamed.loadClass(Shape.class.getName()).getDeclaredFields())
        .filteredOn(field -> field.getAnnotations().length > 0)
        .extracting(Field::getName)
        .containsExactlyInAnyOrderElementsOf(
            Stream.of(Shape.class.getDeclaredFields())
                .filter(field -> field.isAnnotationPresent(MemberTag.class))
                .map(field -> field.getName() + RenamedProduct.MARK)
                .toList())
        .isNotEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {STENCIL, ADAPTIVE, PAGERANK, "md"})
  void aCheckpointOfFormatOneRestarts(String line) throws Exception {
    String name = line.split(" ", 2)[0];
    assertSameRestart(resource("/checkpoints/" + name + "-version-1.checkpoint"), line);
  }

  @ParameterizedTest
  @ValueSource(strings = {STENCIL, ADAPTIVE, PAGERANK, CG, "md"})
  void aCheckpointOfFormatTwoHoldsNoInternalNameAndRestarts(String line) throws Exception {
    Path saved = folder.resolve("saved");
    List<String> command = command(line, "first");
    Runs.run(
        Runs.simulated(1).steps(10).checkpointTo(saved),
        BundledPrograms.named(command.get(0)).orElseThrow(),
        command.subList(1, command.size()).toArray(String[]::new));

    try (Stream<Path> files = Files.walk(saved)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        assertThat(Files.readString(file, StandardCharsets.ISO_8859_1))
            .doesNotContainPattern("chareot[./](runtime|apps)[./]internal");
      }
    }
    assertSameRestart(saved, line);
  }

  @SuppressWarnings("unchecked") // It is the same class, in the other loader.
  private void assertSameRestart(Path checkpoint, String line) throws Exception {
    BiFunction<Path, List<String>, String> restart =
        (BiFunction<Path, List<String>, String>)
            renamed.loadClass(Restart.class.getName()).getConstructor().newInstance();

    String expected = new Restart().apply(checkpoint, command(line, "today"));
    String found = restart.apply(checkpoint, command(line, "renamed"));

    assertThat(found.replace(RenamedProduct.MARK, "")).isEqualTo(expected).containsPattern("\\d");
  }

  private List<String> command(String line, String output) throws URISyntaxException {
    List<String> words = new ArrayList<>(List.of(line.split(" ", -1)));
    if (line.equals("md")) {
      words.addAll(List.of("--kernel", "scalar"));
      SampleKeywords.GOLDEN_JOB.forEach(setting -> words.addAll(List.of("--set", setting)));
      words.add(resource("/md/sample/sample.namd").toString());
      words.addAll(List.of("--output-dir", folder.resolve(output).toString()));
    }
    return words;
  }

  private Path resource(String name) throws URISyntaxException {
    return Path.of(getClass().getResource(name).toURI());
  }
}
