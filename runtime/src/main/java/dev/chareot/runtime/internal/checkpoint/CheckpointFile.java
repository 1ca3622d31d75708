package dev.chareot.runtime.internal.checkpoint;

import dev.chareot.runtime.internal.checkpoint.version1.Version1Reader;
import dev.chareot.runtime.internal.run.Abort;
import dev.chareot.runtime.internal.serialization.MovableTypes;
import dev.chareot.runtime.internal.serialization.PortableCodec;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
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
 * The stored form of a checkpoint: a line of text, the version, a count of sections, each section
 * after its length, and the CRC-32C of all that. Numbers have four bytes, the highest first. The
 * first section is the {@link Summary}.
 */
final class CheckpointFile {
  private static final byte[] HEADING = "Chareot checkpoint\n".getBytes(StandardCharsets.US_ASCII);
  private static final int VERSION = 2;
  private static final int BUFFER_BYTES = 1 << 16;

  private CheckpointFile() {}

  static void write(Checkpoint checkpoint, OutputStream file) throws IOException {
    CRC32C checksum = new CRC32C();
    DataOutputStream out =
        new DataOutputStream(
            new CheckedOutputStream(new BufferedOutputStream(file, BUFFER_BYTES), checksum));
    List<byte[]> sections = new ArrayList<>(List.of(summaryCodec().write(checkpoint.summary())));
    sections.addAll(checkpoint.sections());
    out.write(HEADING);
    out.writeInt(VERSION);
    out.writeInt(sections.size());
    for (byte[] section : sections) {
      out.writeInt(section.length);
      out.write(section);
    }
    out.writeInt((int) checksum.getValue());
    out.flush();
  }

  /**
   * Reads a file, of which nothing is deserialized until its checksum is known to be right.
   *
   * @throws BadInputException naming the file, if it is not whole
   */
  static Checkpoint read(Path file) {
    try {
      List<byte[]> sections = sectionsOf(file);
      Summary summary = summaryCodec().read(sections.remove(0), Summary.class);
      return new Checkpoint(file.toString(), summary, sections);
    } catch (EOFException cut) {
      throw Checkpoint.refusal(file, "it is cut off");
    } catch (IOException failed) {
      throw Checkpoint.refusal(file, "it cannot be read (" + failed + ")");
    } catch (Abort unreadable) {
      throw Checkpoint.refusal(file, String.valueOf(unreadable.getMessage()));
    }
  }

  private static List<byte[]> sectionsOf(Path file) throws IOException {
    CRC32C checksum = new CRC32C();
    try (DataInputStream in =
        new DataInputStream(
            new CheckedInputStream(
                new BufferedInputStream(Files.newInputStream(file), BUFFER_BYTES), checksum))) {
      requireHeading(file, in);
      List<byte[]> sections = new ArrayList<>();
      long left = Files.size(file);
      for (int count = in.readInt(); count > 0; count--) {
        int length = in.readInt();
        left -= length;
        if (length <= 0 || left < 0) {
          throw Checkpoint.refusal(file, "it is cut off or has been altered");
        }
        byte[] section = new byte[length];
        in.readFully(section);
        sections.add(section);
      }
      int computed = (int) checksum.getValue();
      if (in.readInt() != computed || in.read() != -1 || sections.isEmpty()) {
        throw Checkpoint.refusal(file, "it has been altered, for its checksum is wrong");
      }
      return sections;
    }
  }

  private static void requireHeading(Path file, DataInputStream in) throws IOException {
    byte[] heading = new byte[HEADING.length];
    in.readFully(heading);
    if (!Arrays.equals(heading, HEADING)) {
      throw Checkpoint.refusal(file, "it does not begin as a checkpoint does");
    }
    int version = in.readInt();
    if (version < 1 || version > VERSION) {
      throw Checkpoint.refusal(
          file,
          "it has version %d, and this release reads versions 1 to %d".formatted(version, VERSION));
    }
  }

  private static PortableCodec summaryCodec() {
    MovableTypes types = new MovableTypes(Summary.class);
    return PortableCodec.forStorage(types, new Version1Reader(types, null)::readAll);
  }
}
