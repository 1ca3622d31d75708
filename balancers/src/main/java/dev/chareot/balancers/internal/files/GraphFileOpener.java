package dev.chareot.balancers.internal.files;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.zip.GZIPInputStream;

/**
 * Opens users' files, plain or gzip, and turns a failure to read one into a message for the user.
 */
final class GraphFileOpener {
  private static final byte[] GZIP_MAGIC = {0x1f, (byte) 0x8b};
  private static final int BUFFER_BYTES = 1 << 16;

  private GraphFileOpener() {}

  /** A file's bytes, unpacked if they are gzip's. */
  static InputStream open(Path file) throws IOException {
    PushbackInputStream in = new PushbackInputStream(Files.newInputStream(file), GZIP_MAGIC.length);
    try {
      byte[] start = in.readNBytes(GZIP_MAGIC.length);
      in.unread(start);
      return Arrays.equals(start, GZIP_MAGIC) ? new GZIPInputStream(in, BUFFER_BYTES) : in;
    } catch (IOException unreadable) {
      in.close();
      throw unreadable;
    }
  }

  static IllegalArgumentException refusal(Path file, IOException failure) {
    return new IllegalArgumentException(file + ": " + reason(failure), failure);
  }

  private static String reason(IOException failure) {
    if (failure instanceof NoSuchFileException) {
      return "no such file";
    }
    if (String.valueOf(failure.getMessage()).startsWith("Brotli")) {
      return "this is neither a JSON object nor one whole Brotli stream";
    }
    if (failure instanceof AccessDeniedException) {
      return "permission denied";
    }
    return failure instanceof EOFException
        ? "the compressed data is cut off"
        : String.valueOf(failure.getMessage());
  }
}
