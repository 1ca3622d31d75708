package dev.chareot.apps.internal.md.input.state;

import dev.chareot.apps.internal.md.input.structure.PsfStructure;
import dev.chareot.apps.internal.md.input.text.TextFile;
import dev.chareot.runtime.BadInputException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;

/** Reads NAMD's binary coordinates or velocities: a count, then three doubles for each atom. */
public final class NamdBinaryReader {
  private NamdBinaryReader() {}

  /**
   * Reads a file of either byte order.
   *
   * @param role describes the file, for the start of an error message
   */
  public static double[] read(Path path, String role, PsfStructure structure) {
    String subject = role + " " + path;
    int atoms = structure.atoms().size();
    ByteBuffer bytes = ByteBuffer.wrap(TextFile.bytes(path, subject, size(atoms)));
    if (bytes.limit() < Integer.BYTES) {
      throw new BadInputException(subject + " is empty or cut off");
    }
    int count = bytes.order(ByteOrder.LITTLE_ENDIAN).getInt();
    if (count != atoms && Integer.reverseBytes(count) == atoms) {
      bytes.order(ByteOrder.BIG_ENDIAN);
    } else if (count != atoms) {
      throw new BadInputException(
          "%s is not a NAMD binary file of the %d atoms of %s: its first bytes count %d"
              .formatted(subject, atoms, structure.source(), count));
    }
    if (bytes.limit() != size(atoms)) {
      throw new BadInputException(
          "%s is %s: %d atoms take %d bytes"
              .formatted(
                  subject,
                  bytes.limit() < size(atoms) ? "cut off" : "too long",
                  atoms,
                  size(atoms)));
    }
    double[] vectors = new double[3 * atoms];
    bytes.asDoubleBuffer().get(vectors);
    for (int at = 0; at < vectors.length; at++) {
      if (!Double.isFinite(vectors[at])) {
        throw new BadInputException(
            subject + " has " + vectors[at] + " for " + structure.describe(at / 3));
      }
    }
    return vectors;
  }

  private static int size(int atoms) {
    return Integer.BYTES + 3 * Double.BYTES * atoms;
  }
}
