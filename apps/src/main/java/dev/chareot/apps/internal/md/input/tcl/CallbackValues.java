package dev.chareot.apps.internal.md.input.tcl;

import dev.chareot.apps.internal.md.output.StepEnergies;
import dev.chareot.apps.internal.md.system.PeriodicCell;
import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What the procedure of a {@code callback} command gets after a stage, as a Tcl list. */
public record CallbackValues(String list) {
  static final String LABELS =
      "TS BOND ANGLE DIHED CROSS IMPRP ELECT VDW BOUNDARY MISC POTENTIAL KINETIC TOTAL TEMP VOLUME"
          + " CELL_A CELL_B CELL_C CELL_O PERIODIC";

  /** Stands in for the values of a stage that has not run. */
  static final CallbackValues UNKNOWN =
      new CallbackValues("1 " + "1.0 ".repeat(14) + "{1.0 1.0 1.0} ".repeat(4) + "{1 1 1}");

  /** CMAP is part of {@code DIHED}, as in the log, so {@code CROSS} is 0. */
  public static CallbackValues of(int step, StepEnergies line, PeriodicCell cell) {
    return new CallbackValues(
        "%s %s {%s} {%s} {%s} {%s} {%s}"
            .formatted(
                step,
                words(
                    line.bond(),
                    line.angle(),
                    line.dihedral(),
                    0,
                    line.improper(),
                    line.elect(),
                    line.vdw(),
                    line.boundary(),
                    line.misc(),
                    line.potential(),
                    line.kinetic(),
                    line.total(),
                    line.temperature(),
                    line.volume()),
                words(cell.vector(0)),
                words(cell.vector(1)),
                words(cell.vector(2)),
                words(cell.origin()),
                IntStream.range(0, 3)
                    .mapToObj(axis -> cell.periodic(axis) ? "1" : "0")
                    .collect(Collectors.joining(" "))));
  }

  private static String words(double... numbers) {
    return Arrays.stream(numbers).mapToObj(Double::toString).collect(Collectors.joining(" "));
  }
}
