package dev.chareot.runtime.internal.files;

import dev.chareot.runtime.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/**
 * A file as it was at one time. Its size and date tell cheaply whether it has been written since.
 */
record FileVersion(Path file, long bytes, FileTime modified, String sha256) {
  static FileVersion of(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      long bytes = Files.size(file);
      FileTime modified = Files.getLastModifiedTime(file);
      MessageDigest digest = MessageDigest.getInstance("SHA-256");
      new DigestInputStream(in, digest).transferTo(OutputStream.nullOutputStream());
      return new FileVersion(file, bytes, modified, HexFormat.of().formatHex(digest.digest()));
    } catch (IOException unreadable) {
      throw new BadInputException(file + " cannot be read (" + unreadable + ")");
    } catch (NoSuchAlgorithmException impossible) {
      throw new IllegalStateException("every JVM has SHA-256", impossible);
    }
  }

  /** Whether the file still has these contents. A new date alone is no change. */
  boolean isCurrent() {
    try {
      return Files.size(file) == bytes
          && (Files.getLastModifiedTime(file).equals(modified) || of(file).sha256.equals(sha256));
    } catch (IOException | BadInputException gone) {
      return false;
    }
  }
}
