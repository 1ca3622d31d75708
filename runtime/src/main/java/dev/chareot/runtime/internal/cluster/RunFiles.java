package dev.chareot.runtime.internal.cluster;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;

/**
 * The files that the leader's program reads and writes, by the paths that it gave. A standby needs
 * the same inputs, and must be free to write the outputs.
 *
 * @param inputs the checksum of each
 */
record RunFiles(Map<String, Long> inputs, List<String> outputs) {
  /** The checksum of a file that cannot be read. */
  static final long UNREADABLE = -1;

  static long checksumOf(Path file) {
    try (CheckedInputStream in = new CheckedInputStream(Files.newInputStream(file), new CRC32C())) {
      in.transferTo(OutputStream.nullOutputStream());
      return in.getChecksum().getValue();
    } catch (IOException unreadable) {
      return UNREADABLE;
    }
  }
}
