package dev.chareot.apps.internal.md.output;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * The recent lines of the log, over which its averaged columns are taken. The steps between lines
 * are not included, because finding their energies and pressure would slow every step.
 */
final class EnergyAverageWindow {
  private static final int WINDOW = 20;

  private final Deque<StepEnergies> lines = new ArrayDeque<>();

  void add(StepEnergies line) {
    lines.addLast(line);
    if (lines.size() > WINDOW) {
      lines.removeFirst();
    }
  }

  List<StepEnergies> toList() {
    return List.copyOf(lines);
  }

  void clear() {
    lines.clear();
  }

  double mean(ToDoubleFunction<StepEnergies> figure) {
    return lines.stream().mapToDouble(figure).average().orElseThrow();
  }
}
