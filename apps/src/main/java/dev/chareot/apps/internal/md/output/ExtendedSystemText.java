package dev.chareot.apps.internal.md.output;

import dev.chareot.apps.internal.md.system.PeriodicCell;
import dev.chareot.apps.internal.md.system.SystemState;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The text of XSC and XST files. Numbers keep every digit, so a restart has the same cell. */
final class ExtendedSystemText {
  private ExtendedSystemText() {}

  static String file(SystemState state) {
    return "# NAMD extended system configuration output file\n" + labels(state.cell()) + row(state);
  }

  static String trajectoryStart(SystemState state) {
    return "# NAMD extended system trajectory file\n" + labels(state.cell()) + row(state);
  }

  static String row(SystemState state) {
    PeriodicCell cell = state.cell();
    List<double[]> vectors = new ArrayList<>(periodic(cell).mapToObj(cell::vector).toList());
    vectors.add(cell.origin());
    if (cell.volume() > 0) {
      vectors.add(state.strainRate());
      // The cell is never sheared.
      vectors.add(new double[3]);
    }
    return vectors.stream()
        .flatMapToDouble(Arrays::stream)
        .mapToObj(value -> BigDecimal.valueOf(value).stripTrailingZeros().toPlainString())
        .collect(Collectors.joining(" ", state.step() + " ", "\n"));
  }

  private static String labels(PeriodicCell cell) {
    String basis =
        periodic(cell)
            .mapToObj(index -> " %1$c_x %1$c_y %1$c_z".formatted('a' + index))
            .collect(Collectors.joining());
    String strain = cell.volume() > 0 ? " s_x s_y s_z s_u s_v s_w" : "";
    return "#$LABELS step" + basis + " o_x o_y o_z" + strain + "\n";
  }

  private static IntStream periodic(PeriodicCell cell) {
    return IntStream.range(0, 3).filter(cell::periodic);
  }
}
