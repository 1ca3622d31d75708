package dev.chareot.cli.internal.output;

import dev.chareot.runtime.BadInputException;
import dev.chareot.runtime.RunFailedException;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Objects;

/** A file for results. It is checked before the work, so that a long run is not lost to a typo. */
public final class OutputFile {
  private final Path path;
  private final ResultFormat format;

  /** Refuses a path that cannot be written, and leaves what is there untouched. */
  OutputFile(Path path, ResultFormat format) {
    this.path = path;
    this.format = format;
    Path folder = path.toAbsolutePath().getParent();
    if (folder == null || Files.isDirectory(path)) {
      throw new BadInputException(cannotWrite("it is a folder"));
    }
    if (!Files.isDirectory(folder)) {
      throw new BadInputException(cannotWrite("there is no folder " + folder));
    }
    try {
      probe();
      requireReplaceable();
    } catch (IOException refused) {
      throw new BadInputException(cannotWrite(reason(refused)));
    }
  }

  /** What goes into a file. */
  @FunctionalInterface
  public interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  public void write(String text) {
    write(out -> out.write(text.getBytes(StandardCharsets.UTF_8)));
  }

  public void write(Content content) {
    try {
      // Since the first check, the program may have written a file of its own here.
      requireReplaceable();
      try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(path))) {
        content.writeTo(out);
      }
    } catch (IOException failed) {
      throw new RunFailedException(cannotWrite(reason(failed)), null);
    }
  }

  private void requireReplaceable() throws IOException {
    if (!format.mayReplace(path)) {
      throw new IOException(
          "it exists and is not %s; remove it, or choose another name"
              .formatted(format.description()));
    }
  }

  private void probe() throws IOException {
    if (!Files.exists(path, LinkOption.NOFOLLOW_LINKS)) {
      Files.delete(Files.createFile(path));
    } else if (Files.exists(path) && !Files.isWritable(path)) {
      throw new AccessDeniedException(path.toString());
    }
  }

  private static String reason(IOException failure) {
    if (failure instanceof FileSystemException refused) {
      return Objects.requireNonNullElse(refused.getReason(), "permission denied");
    }
    return String.valueOf(failure.getMessage());
  }

  private String cannotWrite(String reason) {
    return "cannot write " + path + ": " + reason;
  }
}
