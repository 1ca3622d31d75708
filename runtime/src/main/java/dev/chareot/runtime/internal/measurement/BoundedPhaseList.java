package dev.chareot.runtime.internal.measurement;

import dev.chareot.runtime.Phase;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/**
 * A run's phases in bounded memory. Past the limit, neighbours in the older half are joined, so
 * that the list still covers every step and its totals stay right. The first phase stays as it is,
 * since it alone describes the first mapping.
 */
public final class BoundedPhaseList {
  /** The limit, which takes about 12 MB. */
  static final int MAX_PHASES = 1 << 16;

  private final Consumer<String> warnings;
  private List<MeasuredPhase> phases = new ArrayList<>();
  private final Set<String> warned = new HashSet<>();

  public BoundedPhaseList(Consumer<String> warnings) {
    this.warnings = warnings;
  }

  /** Forgets the phases that were not over by a step. */
  public void rollBackTo(int step) {
    phases.removeIf(phase -> phase.steps() == 0 || phase.step() + phase.steps() > step);
  }

  void add(MeasuredPhase phase) {
    if (phases.size() == MAX_PHASES) {
      joinOlderHalf();
    }
    phases.add(phase);
  }

  private void joinOlderHalf() {
    List<MeasuredPhase> kept = new ArrayList<>(phases.subList(0, 1));
    int next = 1;
    for (; next < MAX_PHASES / 2; next += 2) {
      kept.add(phases.get(next).then(phases.get(next + 1)));
    }
    kept.addAll(phases.subList(next, MAX_PHASES));
    phases = kept;
    warnOnce("the run has over " + MAX_PHASES + " phases, so its results join the older ones");
  }

  /** Says what the phases lack, once in the whole run. */
  void warnOnce(String text) {
    if (warned.add(text)) {
      warnings.accept(text);
    }
  }

  boolean isEmpty() {
    return phases.isEmpty();
  }

  List<Phase> toList() {
    return List.copyOf(phases);
  }
}
