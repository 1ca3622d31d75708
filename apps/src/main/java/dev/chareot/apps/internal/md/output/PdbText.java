package dev.chareot.apps.internal.md.output;

import dev.chareot.apps.internal.md.system.PeriodicCell;
import java.util.List;
import java.util.Locale;

/** Positions or velocities as a PDB file, with every other column as it was read. */
final class PdbText {
  private static final int SERIALS = 100_000;
  private static final int SERIAL_START = 6;
  private static final int SERIAL_END = 11;
  private static final int X_START = 30;
  private static final int WIDTH = 8;

  private PdbText() {}

  /**
   * Formats the file. The copies of a replicated system repeat the original's records, with serial
   * numbers that continue from its last.
   */
  static String of(List<String> records, double[] vectors, PeriodicCell cell) {
    StringBuilder text =
        new StringBuilder(cell.volume() > 0 ? crystal(CellParameters.of(cell)) : "");
    for (int atom = 0; atom < vectors.length / 3; atom++) {
      String record = records.get(atom % records.size());
      if (atom < records.size()) {
        text.append(record, 0, X_START);
      } else {
        text.append(record, 0, SERIAL_START)
            .append(String.format(Locale.ROOT, "%5d", (atom + 1) % SERIALS))
            .append(record, SERIAL_END, X_START);
      }
      for (int axis = 0; axis < 3; axis++) {
        text.append(number(vectors[3 * atom + axis]));
      }
      text.append(record, X_START + 3 * WIDTH, record.length()).append('\n');
    }
    return text.append("END\n").toString();
  }

  /** Formats a coordinate. A large one loses decimals so that it stays in its columns. */
  private static String number(double value) {
    return String.format(Locale.ROOT, "%8.3f", value).substring(0, WIDTH);
  }

  private static String crystal(CellParameters shape) {
    return String.format(
        Locale.ROOT,
        "CRYST1%9.3f%9.3f%9.3f%7.2f%7.2f%7.2f P 1           1\n",
        shape.a(),
        shape.b(),
        shape.c(),
        degrees(shape.cosAlpha()),
        degrees(shape.cosBeta()),
        degrees(shape.cosGamma()));
  }

  private static double degrees(double cosine) {
    return Math.toDegrees(Math.acos(cosine));
  }
}
