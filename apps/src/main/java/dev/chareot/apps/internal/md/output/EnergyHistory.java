package dev.chareot.apps.internal.md.output;

import dev.chareot.apps.internal.md.system.ScriptStage;
import dev.chareot.apps.internal.md.system.Simulation;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The printed energies that go into the result, and so into checkpoints. A long job keeps an even
 * sample of them, so that neither grows with its steps.
 *
 * <p>The sample follows from the job's plan alone, and its interval grows by tens. A job that is
 * made longer on a restart therefore ends with the sample that it would have had in one piece.
 */
final class EnergyHistory {
  private static final int MAX_INTERVALS = 10_000;
  private static final int GROWTH = 10;

  private final SortedMap<Integer, StepEnergies> lines = new TreeMap<>();
  private final Set<Integer> stageEnds = new HashSet<>();
  private final boolean keepsAll;
  private final long every;

  EnergyHistory(Simulation simulation, int printedEvery) {
    long interval = printedEvery;
    while (simulation.steps() > interval * MAX_INTERVALS) {
      interval *= GROWTH;
    }
    this.every = interval;
    this.keepsAll = interval == printedEvery;
    int step = simulation.start().step();
    stageEnds.add(step);
    for (ScriptStage stage : simulation.stages()) {
      step += stage.steps();
      stageEnds.add(step);
    }
  }

  /** The number of steps between entries, not counting the extra entries at the ends of stages. */
  long every() {
    return every;
  }

  /**
   * Adds a line if it is in the sample. Where one stage ends and the next begins, the later line
   * replaces the earlier.
   */
  void add(StepEnergies line) {
    if (keepsAll || line.step() % every == 0 || stageEnds.contains(line.step())) {
      lines.put(line.step(), line);
    }
  }

  List<StepEnergies> toList() {
    return List.copyOf(lines.values());
  }
}
