package dev.chareot.runtime.internal.storage;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.zip.CRC32C;

/**
 * Where one section lies in its shard, and its CRC-32C.
 *
 * @param offset from the start of the shard's file
 */
public record ShardSection(int shard, long offset, int length, int checksum) {
  public static ShardSection of(int shard, long offset, byte[] bytes) {
    CRC32C checksum = new CRC32C();
    checksum.update(bytes);
    return new ShardSection(shard, offset, bytes.length, (int) checksum.getValue());
  }

  public long end() {
    return offset + length;
  }

  /** Reads this section from where it starts in a file. */
  byte[] readFrom(FileChannel file, long position) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(length);
    while (bytes.hasRemaining()) {
      if (file.read(bytes, position + bytes.position()) < 0) {
        throw new EOFException();
      }
    }
    return bytes.array();
  }
}
