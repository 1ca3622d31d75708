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
  private final int printedEvery;
  private final int firstStep;
  private int lastStep;
  private long every;

  EnergyHistory(Simulation simulation, int printedEvery) {
    this.printedEvery = printedEvery;
    this.every = printedEvery;
    this.firstStep = simulation.start().step();
    this.lastStep = firstStep;
    stageEnds.add(firstStep);
    extend(simulation.stages());
  }

  /** Adds stages to the plan, and thins the sample if the job has become too long for it. */
  void extend(List<ScriptStage> stages) {
    for (ScriptStage stage : stages) {
      lastStep += stage.steps();
      stageEnds.add(lastStep);
    }
    while (lastStep - firstStep > every * MAX_INTERVALS) {
      every *= GROWTH;
      lines.keySet().removeIf(step -> !keeps(step));
    }
  }

  private boolean keeps(int step) {
    return every == printedEvery || step % every == 0 || stageEnds.contains(step);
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
    if (keeps(line.step())) {
      lines.put(line.step(), line);
    }
  }

  List<StepEnergies> toList() {
    return List.copyOf(lines.values());
  }
}
