package dev.chareot.runtime.internal.storage;

import dev.chareot.runtime.internal.model.UnreadableException;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import java.util.zip.CheckedOutputStream;

/**
 * The layout of a manifest, and of a whole checkpoint of format 1: a line of text, the version, a
 * count of sections, each section after its length, and the CRC-32C of all that. Numbers have four
 * bytes, the highest first.
 */
record SectionFile(int version, List<byte[]> sections) {
  private static final byte[] HEADING = "Chareot checkpoint\n".getBytes(StandardCharsets.US_ASCII);
  private static final int BUFFER_BYTES = 1 << 16;

  /** The bytes before the first section's length. */
  static final int HEADER_BYTES = HEADING.length + 2 * Integer.BYTES;

  void write(OutputStream file) throws IOException {
    CRC32C checksum = new CRC32C();
    DataOutputStream out =
        new DataOutputStream(
            new CheckedOutputStream(new BufferedOutputStream(file, BUFFER_BYTES), checksum));
    out.write(HEADING);
    out.writeInt(version);
    out.writeInt(sections.size());
    for (byte[] section : sections) {
      out.writeInt(section.length);
      out.write(section);
    }
    out.writeInt((int) checksum.getValue());
    out.flush();
  }

  /**
   * Reads a file that has at least one section.
   *
   * @throws UnreadableException if it is of another kind or a later version, or has been altered
   */
  static SectionFile read(Path file, int latestVersion) throws IOException {
    CRC32C checksum = new CRC32C();
    try (DataInputStream in =
        new DataInputStream(
            new CheckedInputStream(
                new BufferedInputStream(Files.newInputStream(file), BUFFER_BYTES), checksum))) {
      int version = readHeading(in, latestVersion);
      List<byte[]> sections = new ArrayList<>();
      long left = Files.size(file);
      for (int count = in.readInt(); count > 0; count--) {
        int length = in.readInt();
        left -= length;
        UnreadableException.unless(length > 0 && left >= 0, "it is cut off or has been altered");
        byte[] section = new byte[length];
        in.readFully(section);
        sections.add(section);
      }
      int computed = (int) checksum.getValue();
      UnreadableException.unless(
          in.readInt() == computed && in.read() == -1 && !sections.isEmpty(),
          "it has been altered, for its checksum is wrong");
      return new SectionFile(version, sections);
    }
  }

  /** Returns whether a path is a readable file that begins as this layout does. */
  static boolean hasHeading(Path file) {
    if (!Files.isRegularFile(file)) {
      return false;
    }
    try (InputStream in = Files.newInputStream(file)) {
      return Arrays.equals(in.readNBytes(HEADING.length), HEADING);
    } catch (IOException unreadable) {
      return false;
    }
  }

  private static int readHeading(DataInputStream in, int latestVersion) throws IOException {
    byte[] heading = new byte[HEADING.length];
    in.readFully(heading);
    UnreadableException.unless(
        Arrays.equals(heading, HEADING), "it does not begin as a checkpoint does");
    int version = in.readInt();
    UnreadableException.unless(
        version >= 1 && version <= latestVersion,
        "it has version %d, and this release reads versions 1 to %d"
            .formatted(version, latestVersion));
    return version;
  }
}
