package dev.chareot.cli.internal.output;

import dev.chareot.runtime.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The formats of reports and traces. A program may read files that the command never names, so an
 * existing file is replaced only if its name or its first character is that of an earlier result.
 */
public enum ResultKind {
  JSON('{'),
  HTML('<');

  /** A path such as {@code /dev/stdout} leads to whatever the shell has chosen. */
  private static final Path DEVICES = Path.of("/dev");

  private final char opening;

  ResultKind(char opening) {
    this.opening = opening;
  }

  /** Refuses a path, if one is given, that holds a file of another kind. */
  public void requireReplaceable(@Nullable Path path) {
    if (path != null
        && Files.isRegularFile(path)
        && !path.startsWith(DEVICES)
        && !path.toString().toUpperCase(Locale.ROOT).endsWith("." + this)
        && startsOtherwise(path)) {
      throw new BadInputException(
          "cannot write %s: it exists and is not %s; remove it, or choose another name"
              .formatted(path, this));
    }
  }

  private boolean startsOtherwise(Path path) {
    try (InputStream in = Files.newInputStream(path)) {
      int first = in.read();
      return first >= 0 && first != opening;
    } catch (IOException unreadable) {
      // Then the program cannot read it either.
      return false;
    }
  }
}
