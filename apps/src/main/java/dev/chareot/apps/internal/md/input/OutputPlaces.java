package dev.chareot.apps.internal.md.input;

import static java.util.Objects.requireNonNull;

import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Published jobs name folders of their author's machine. If such a folder cannot be written here,
 * the file goes to the output folder that the command line gives.
 */
final class OutputPlaces implements UnaryOperator<Path> {
  private final @Nullable Path outputFolder;
  private final Consumer<String> warnings;
  private final Set<Path> moved = new HashSet<>();

  OutputPlaces(@Nullable Path outputFolder, Consumer<String> warnings) {
    this.outputFolder = outputFolder;
    this.warnings = warnings;
  }

  /** The name to use for an output, from the output folder unless it is absolute. */
  @Override
  public Path apply(Path path) {
    if (outputFolder == null
        || !path.isAbsolute()
        || path.getParent() == null
        || folderFault(path).isEmpty()) {
      return path;
    }
    if (moved.add(path)) {
      warnings.accept(path + " cannot be written, so its files go to " + outputFolder);
    }
    return path.getFileName();
  }

  /** Why a file's folder could not be made or written, if it could not. */
  static Optional<String> folderFault(Path path) {
    Path folder = requireNonNull(path.toAbsolutePath().getParent());
    while (!Files.exists(folder, LinkOption.NOFOLLOW_LINKS)) {
      folder = requireNonNull(folder.getParent());
    }
    if (!Files.isDirectory(folder)) {
      return Optional.of(folder + " is in the way");
    }
    return Files.isWritable(folder)
        ? Optional.empty()
        : Optional.of("permission denied in " + folder);
  }
}
