package dev.chareot.apps.internal.md.chares;

import dev.chareot.apps.internal.md.forces.Tally;
import dev.chareot.runtime.Reducer;

/** The sum of the patches' tallies for one step. */
public record StepReport(int step, Tally tally) {
  enum Summing implements Reducer<StepReport> {
    INSTANCE;

    @Override
    public StepReport copy(StepReport value) {
      return new StepReport(value.step, new Tally().add(value.tally));
    }

    @Override
    public StepReport combine(StepReport partial, StepReport value) {
      partial.tally.add(value.tally);
      return partial;
    }
  }
}
