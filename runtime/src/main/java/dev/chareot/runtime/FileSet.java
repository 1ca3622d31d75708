package dev.chareot.runtime;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A set of files that knows each by any path to it: relative or absolute, through symbolic links,
 * or by a hard link. The files need not exist yet. Not thread-safe.
 */
@TypeTag("chareot.file-set")
public final class FileSet {
  /** Linux gives up on a chain of links at the same length. */
  private static final int MOST_LINKS = 40;

  @MemberTag(1)
  private final Set<Path> realPaths = new HashSet<>();

  @MemberTag(2)
  private final Map<Object, Path> byFileKey = new HashMap<>();

  /** Makes an empty set. */
  public FileSet() {}

  /**
   * Whether a path is a device, a pipe or a name for standard output. Writing to one loses nothing
   * that the user has not already given up, so it needs no guard.
   */
  public static boolean isStream(Path path) {
    return path.toString().matches("/dev/(stdout|stderr|fd/\\d+)")
        || (Files.exists(path) && !Files.isRegularFile(path) && !Files.isDirectory(path));
  }

  /** Adds a file, and returns whether it was new to the set. */
  public boolean add(Path file) {
    boolean isNew = !contains(file);
    realPaths.add(realPath(file, MOST_LINKS));
    fileKey(file).ifPresent(key -> byFileKey.put(key, file));
    return isNew;
  }

  /** Whether a path leads to one of the files. */
  public boolean contains(Path file) {
    if (realPaths.contains(realPath(file, MOST_LINKS))) {
      return true;
    }
    // The key of a file that has since been deleted may have gone to another.
    Optional<Object> key = fileKey(file);
    return key.isPresent() && key.map(byFileKey::get).flatMap(FileSet::fileKey).equals(key);
  }

  private static Optional<Object> fileKey(Path file) {
    try {
      return Optional.ofNullable(Files.readAttributes(file, BasicFileAttributes.class).fileKey());
    } catch (IOException missing) {
      return Optional.empty();
    }
  }

  /** The path that a file has or, once written, will have. A dangling link is followed too. */
  private static Path realPath(Path file, int linksLeft) {
    Path absolute = file.toAbsolutePath();
    try {
      return linksLeft > 0 && Files.isSymbolicLink(absolute) && !Files.exists(absolute)
          ? realPath(absolute.resolveSibling(Files.readSymbolicLink(absolute)), linksLeft - 1)
          : absolute.toRealPath();
    } catch (IOException missing) {
      Path folder = absolute.getParent();
      return folder == null
          ? absolute
          : realPath(folder, linksLeft).resolve(absolute.getFileName()).normalize();
    }
  }
}
