package dev.chareot.runtime.internal.files;

import dev.chareot.runtime.FileSet;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Finds the files that a program's arguments name. */
final class ArgumentFiles {
  private ArgumentFiles() {}

  /** The readable regular files among the words, and among the values in {@code name=value}. */
  static List<Path> of(List<String> arguments) {
    return arguments.stream()
        .flatMap(word -> Stream.of(word, word.substring(word.indexOf('=') + 1)))
        .map(File::new)
        .filter(file -> file.isFile() && file.canRead())
        .map(File::toPath)
        .filter(file -> !FileSet.isStream(file))
        .distinct()
        .toList();
  }
}
