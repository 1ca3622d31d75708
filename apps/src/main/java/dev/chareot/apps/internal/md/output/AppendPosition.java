package dev.chareot.apps.internal.md.output;

import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.RunFailedException;
import dev.chareot.runtime.TypeTag;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.zip.CRC32;

/**
 * The length of a growing file at some time, with a checksum of the last bytes appended, by which a
 * restart recognises the file.
 */
@TypeTag("md.file-end")
record AppendPosition(
    @MemberTag(1) long bytes, @MemberTag(2) int lastBytes, @MemberTag(3) long lastChecksum) {
  @MemberTag(4)
  static final AppendPosition EMPTY = new AppendPosition(0, 0, 0);

  AppendPosition after(byte[] added) {
    return new AppendPosition(bytes + added.length, added.length, checksumOf(added));
  }

  /**
   * Truncates a file to this length if the checksum shows that it is the same file, and returns
   * whether it did.
   */
  boolean truncate(Path path) {
    if (bytes == 0 || path.toFile().length() < bytes) {
      return false;
    }
    try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "rw")) {
      byte[] last = new byte[lastBytes];
      file.seek(bytes - lastBytes);
      file.readFully(last);
      boolean same = checksumOf(last) == lastChecksum;
      if (same) {
        file.setLength(bytes);
      }
      return same;
    } catch (IOException failed) {
      throw new RunFailedException("cannot go on with " + path + ": " + failed.getMessage(), null);
    }
  }

  private static long checksumOf(byte[] bytes) {
    CRC32 checksum = new CRC32();
    checksum.update(bytes);
    return checksum.getValue();
  }
}
