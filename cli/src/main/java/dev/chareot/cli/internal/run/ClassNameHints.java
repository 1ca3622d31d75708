package dev.chareot.cli.internal.run;

import dev.chareot.cli.internal.console.SpellingHints;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Looks through {@code --class-path} for what a user may have meant by a program's name. */
final class ClassNameHints {
  private static final String CLASS = ".class";

  /** A class path may be a home folder, and a hint is not worth a long search. */
  private static final int MOST_FILES = 20_000;

  private ClassNameHints() {}

  /** A suggestion to append to the error message, or an empty string if there is none. */
  static String hint(String typed, ClassLoader loader) {
    Map<String, String> classes = new TreeMap<>();
    Optional<String> jar = Optional.empty();
    for (URL entry : loader instanceof URLClassLoader own ? own.getURLs() : new URL[0]) {
      for (String file : filesOf(entry)) {
        if (file.endsWith(CLASS) && !file.contains("$")) {
          String name = file.substring(0, file.length() - CLASS.length()).replace('/', '.');
          classes.put(simple(name), name);
        } else if (file.endsWith(".jar") && !file.contains("/")) {
          jar = Optional.of(file);
        }
      }
    }
    if (jar.isPresent()) {
      return "; a folder stands for its classes, so name a jar such as " + jar.get() + " itself";
    }
    return SpellingHints.nearest(simple(typed), classes.keySet())
        .or(() -> Optional.of(simple(typed)))
        .map(classes::get)
        .map(name -> SpellingHints.suggesting("", name))
        .orElse("");
  }

  private static String simple(String name) {
    return name.substring(name.lastIndexOf('.') + 1);
  }

  private static List<String> filesOf(URL entry) {
    try {
      Path path = Path.of(entry.toURI());
      if (Files.isDirectory(path)) {
        return filesUnder(path);
      }
      try (FileSystem jar = FileSystems.newFileSystem(path)) {
        return filesUnder(jar.getPath("/"));
      }
    } catch (IOException | UncheckedIOException | URISyntaxException unreadable) {
      return List.of();
    }
  }

  private static List<String> filesUnder(Path root) throws IOException {
    try (Stream<Path> files = Files.walk(root)) {
      return files.limit(MOST_FILES).map(file -> root.relativize(file).toString()).toList();
    }
  }
}
