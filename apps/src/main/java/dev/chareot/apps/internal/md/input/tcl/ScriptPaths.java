package dev.chareot.apps.internal.md.input.tcl;

import dev.chareot.apps.internal.md.input.text.InputLine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;

/** Finds the files that a script names, and keeps its changes inside the output folder. */
final class ScriptPaths {
  /** What a command does to a path. */
  enum Change {
    /** Writes the file, through any link. */
    OPEN,
    /** Makes a folder, which may be the output folder itself. */
    MKDIR,
    /** Removes or renames the entry; a link is not followed. */
    DELETE
  }

  private final ScriptAccess access;
  private final Path config;
  private final Set<Path> written = new HashSet<>();

  ScriptPaths(ScriptAccess access, Path config) {
    this.access = access;
    this.config = config;
  }

  /** Where a name is read: in the output folder if the script or the stages have put it there. */
  Path toRead(String name, boolean afterStages) {
    Path output = inOutputFolder(name);
    boolean isOutput = isWritten(name) || (afterStages && Files.exists(output));
    return isOutput ? output : access.folder().toAbsolutePath().resolve(name);
  }

  boolean isWritten(String name) {
    return written.contains(inOutputFolder(name).normalize());
  }

  private Path inOutputFolder(String name) {
    return access.outputFolder().toAbsolutePath().resolve(name);
  }

  /** The real path that a command changes, or a refusal that shows the command. */
  Path toChange(String name, Change change, InputLine command) {
    String refused = "'" + command.text() + "' is refused: ";
    Path given = inOutputFolder(name);
    try {
      Path folder = real(access.outputFolder());
      Path parent = given.getParent();
      Path path =
          change == Change.DELETE && parent != null && Files.isSymbolicLink(given)
              ? real(parent).resolve(given.getFileName())
              : real(given);
      if (!path.startsWith(folder) || (path.equals(folder) && change != Change.MKDIR)) {
        throw command.refuse(
            refused + "a script may write only inside its output folder, " + folder);
      }
      if (change != Change.MKDIR && real(config).startsWith(path)) {
        throw command.refuse(refused + "it would change the configuration");
      }
      written.add(given.normalize());
      return path;
    } catch (IOException e) {
      throw command.refuse(refused + "its path has a link that cannot be followed");
    }
  }

  /** Follows links and {@code ..} one name at a time, so that the file need not exist. */
  private static Path real(Path path) throws IOException {
    Path absolute = path.toAbsolutePath();
    Path real = Objects.requireNonNull(absolute.getRoot());
    for (Path name : absolute) {
      real = real.resolve(name).normalize();
      if (Files.exists(real, LinkOption.NOFOLLOW_LINKS)) {
        real = real.toRealPath();
      }
    }
    return real;
  }
}
