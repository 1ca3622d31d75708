package dev.chareot.apps.internal.md.output;

import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.RunFailedException;
import dev.chareot.runtime.TypeTag;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.zip.CRC32;

/** Where a growing file ended at some time, and a checksum of the last thing added to it. */
@TypeTag("md.file-end")
record FileEnd(
    @MemberTag(1) long bytes, @MemberTag(2) int lastBytes, @MemberTag(3) long lastChecksum) {
  @MemberTag(4)
  static final FileEnd EMPTY = new FileEnd(0, 0, 0);

  FileEnd after(byte[] added) {
    return new FileEnd(bytes + added.length, added.length, checksumOf(added));
  }

  /** Shortens a file to this end, provided that it is the same file. Returns whether it was. */
  boolean cutBack(Path path) {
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
