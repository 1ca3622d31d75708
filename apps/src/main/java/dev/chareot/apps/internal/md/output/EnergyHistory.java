package dev.chareot.apps.internal.md.output;

import static java.util.Objects.requireNonNull;

import dev.chareot.apps.internal.md.system.OutputChanges;
import dev.chareot.apps.internal.md.system.ScriptStage;
import dev.chareot.apps.internal.md.system.Simulation;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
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
  private final NavigableMap<Integer, OutputChanges> changesAfter = new TreeMap<>();
  private final LogSettings log;
  private int lastStep;
  private double printedLines;

  /** One printed line in this many is kept. */
  private long thinning = 1;

  EnergyHistory(Simulation simulation, LogSettings log) {
    this.log = log;
    this.lastStep = simulation.start().step();
    stageEnds.add(lastStep);
    extend(simulation.stages());
  }

  /** Adds stages to the plan, and thins the sample if the job has become too long for it. */
  void extend(List<ScriptStage> stages) {
    for (ScriptStage stage : stages) {
      if (stage.steps() > 0) {
        OutputChanges changes = ScriptStage.conditionsOf(stage).orElseThrow().output();
        changesAfter.put(lastStep, changes);
        printedLines += (double) stage.steps() / log.energiesEvery(changes);
        lastStep += stage.steps();
        stageEnds.add(lastStep);
      }
    }
    while (printedLines > thinning * MAX_INTERVALS) {
      thinning *= GROWTH;
      lines.keySet().removeIf(step -> !keeps(step));
    }
  }

  private boolean keeps(int step) {
    if (thinning == 1 || stageEnds.contains(step)) {
      return true;
    }
    OutputChanges changes = requireNonNull(changesAfter.lowerEntry(step)).getValue();
    return changes.numbered(step) % (thinning * log.energiesEvery(changes)) == 0;
  }

  /** The steps between entries at the job's first interval, without those at the ends of stages. */
  long every() {
    return thinning * log.energiesEvery();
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
