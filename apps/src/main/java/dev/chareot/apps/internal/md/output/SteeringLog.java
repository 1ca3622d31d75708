package dev.chareot.apps.internal.md.output;

import dev.chareot.apps.internal.md.system.GroupForce;
import dev.chareot.apps.internal.md.system.VectorMath;
import java.io.PrintStream;
import java.util.Locale;

/** Prints NAMD's {@code SMD} lines: the step, the centre of mass in Å, and the force in pN. */
final class SteeringLog {
  private static final double PICONEWTONS = 69.479;
  private static final long LINES_PER_TITLE = 100;

  private final PrintStream out;
  private final int every;

  SteeringLog(PrintStream out, int every) {
    this.out = out;
    this.every = every;
  }

  void print(int step, GroupForce.Reading reading) {

    if (step % (LINES_PER_TITLE * every) == 0) {
      out.println("SMDTITLE: TS   CURRENT_POSITION         FORCE");
    }
    out.println(
        "SMD  "
            + step
            + columns(reading.centre())
            + columns(VectorMath.scaled(reading.force(), PICONEWTONS)));
  }

  private static String columns(double[] vector) {
    return String.format(Locale.ROOT, " %.6g %.6g %.6g", vector[0], vector[1], vector[2]);
  }
}
