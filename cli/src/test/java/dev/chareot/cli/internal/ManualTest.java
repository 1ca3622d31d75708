package dev.chareot.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chareot.apps.BundledPrograms;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the manual to the code. The examples' own build compiles and runs what it quotes. */
class ManualTest {
  private static final Path ROOT = Path.of(System.getProperty("chareot.root"));
  private static final Pattern JAVA = Pattern.compile("(?s)```java\n(.*?)```");
  private static final Pattern COMMAND =
      Pattern.compile("(?m)(?:^ *|`)(?:\\./)?chareot ([a-z][^`#\n]*)");
  private static final Pattern LINK = Pattern.compile("]\\(([^)\\s]+)\\)");
  private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.*)");
  private static final Pattern FLAG = Pattern.compile("(--[a-z-]+)");

  @ParameterizedTest
  @MethodSource("pages")
  void everyBlockOfJavaIsAnExcerptOfTheExamples(Path page) throws IOException {
    List<String> examples =
        filesUnder("examples/src", ".java").stream()
            .map(ManualTest::read)
            .map(ManualTest::unindented)
            .toList();

    assertThat(matches(JAVA, read(page)).map(ManualTest::unindented))
        .filteredOn(block -> examples.stream().noneMatch(source -> source.contains(block)))
        .as("blocks that stand nowhere in examples/src")
        .isEmpty();
  }

  @ParameterizedTest
  @MethodSource("pages")
  void everyCommandLineHasOnlyFlagsThatItsHelpLists(Path page) {
    for (String line : matches(COMMAND, read(page).replace("\\\n", " ")).toList()) {
      List<String> words = List.of(line.split(" +", 0));
      boolean bundled = words.size() > 1 && BundledPrograms.names().contains(words.get(1));
      String command =
          words.get(0) + (bundled && words.get(0).equals("run") ? " " + words.get(1) : "");

      assertThat(matches(FLAG, CommandOutcome.of(command + " --help").succeeded().out()))
          .as(line)
          .containsAll(matches(FLAG, line).toList());
    }
  }

  @ParameterizedTest
  @MethodSource("pages")
  void everyLinkLeadsToAFileAndToOneOfItsHeadings(Path page) {
    assertThat(matches(LINK, read(page)))
        .filteredOn(link -> !link.contains("://") && !leadsSomewhere(page, link))
        .isEmpty();
  }

  private static boolean leadsSomewhere(Path page, String link) {
    String[] parts = link.split("#", 2);
    Path target = parts[0].isEmpty() ? page : page.resolveSibling(parts[0]);
    return Files.exists(target)
        && (parts.length == 1
            || matches(HEADING, read(target)).map(ManualTest::anchor).anyMatch(parts[1]::equals));
  }

  private static String anchor(String heading) {
    return heading.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").replace(' ', '-');
  }

  static List<Path> pages() throws IOException {
    List<Path> pages = new ArrayList<>(filesUnder("docs", ".md"));
    Stream.of("README.md", "CHANGELOG.md", "examples/README.md")
        .map(ROOT::resolve)
        .forEach(pages::add);
    return pages;
  }

  private static Stream<String> matches(Pattern pattern, String text) {
    return pattern.matcher(text).results().map(match -> match.group(1));
  }

  private static String unindented(String code) {
    return code.replaceAll("(?m)^ +", "");
  }

  private static List<Path> filesUnder(String folder, String ending) throws IOException {
    try (Stream<Path> files = Files.walk(ROOT.resolve(folder))) {
      return files.filter(file -> file.toString().endsWith(ending)).sorted().toList();
    }
  }

  private static String read(Path file) {
    try {
      return Files.readString(file);
    } catch (IOException unreadable) {
      throw new UncheckedIOException(unreadable);
    }
  }
}
