package dev.chareot.apps.internal.md.output;

import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.TypeTag;
import java.io.PrintStream;
import java.util.List;
import java.util.Locale;
import java.util.stream.DoubleStream;

/** Prints energies in NAMD's columns, so that scripts written for its logs can read them. */
final class EnergyLog {
  private static final int LINES_PER_TITLE = 10;
  private static final int COLUMNS_PER_GROUP = 5;

  /** The room for a figure, but for its decimals. */
  private static final int WHOLE_DIGITS = 10;

  private static final String TITLE =
      "BOND ANGLE DIHED IMPRP ELECT VDW BOUNDARY MISC KINETIC TOTAL TEMP POTENTIAL TOTAL3 TEMPAVG";
  private static final String CELL_TITLE = " PRESSURE GPRESSURE VOLUME PRESSAVG GPRESSAVG";

  private final PrintStream out;
  private final EnergyAverageWindow recent = new EnergyAverageWindow();
  private long lines;

  @TypeTag("md.energy-log-state")
  record Saved(@MemberTag(1) long lines, @MemberTag(2) List<StepEnergies> recent) {}

  EnergyLog(PrintStream out) {
    this.out = out;
  }

  Saved save() {
    return new Saved(lines, recent.toList());
  }

  void restore(Saved saved) {
    lines = saved.lines();
    saved.recent().forEach(recent::add);
  }

  /** Leaves the lines so far out of the averages. */
  void restartAverages() {
    recent.clear();
  }

  /** Prints a line, under the number that the log gives to its step. */
  void print(StepEnergies line, int step, int decimals) {
    int width = WHOLE_DIGITS + Math.max(decimals, LogSettings.DEFAULT_DECIMALS);
    recent.add(line);
    boolean hasCell = line.volume() > 0;
    if (lines++ % LINES_PER_TITLE == 0) {
      out.println();
      printRow(
          "ETITLE:", "TS", width, List.of((hasCell ? TITLE + CELL_TITLE : TITLE).split(" ", -1)));
    }
    DoubleStream energies =
        DoubleStream.of(
            line.bond(),
            line.angle(),
            line.dihedral(),
            line.improper(),
            line.elect(),
            line.vdw(),
            line.boundary(),
            line.misc(),
            line.kinetic(),
            line.total(),
            line.temperature(),
            line.potential(),
            recent.mean(StepEnergies::total),
            recent.mean(StepEnergies::temperature));
    DoubleStream cell =
        hasCell
            ? DoubleStream.of(
                line.pressure(),
                line.groupPressure(),
                line.volume(),
                recent.mean(StepEnergies::pressure),
                recent.mean(StepEnergies::groupPressure))
            : DoubleStream.empty();
    printRow(
        "ENERGY:",
        Integer.toString(step),
        width,
        DoubleStream.concat(energies, cell)
            .mapToObj(figure -> String.format(Locale.ROOT, "%." + decimals + "f", figure))
            .toList());
  }

  private void printRow(String label, String step, int width, List<String> columns) {
    StringBuilder row = new StringBuilder("%s %7s".formatted(label, step));
    for (int at = 0; at < columns.size(); at++) {
      row.append((at + 1) % COLUMNS_PER_GROUP == 0 ? "     " : "");
      row.append(" ".repeat(1 + Math.max(0, width - columns.get(at).length())))
          .append(columns.get(at));
    }
    out.println(row);
  }
}
