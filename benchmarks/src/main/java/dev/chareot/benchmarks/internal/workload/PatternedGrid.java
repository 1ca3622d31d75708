package dev.chareot.benchmarks.internal.workload;

import dev.chareot.runtime.BadInputException;
import dev.chareot.runtime.ChareArray;
import dev.chareot.runtime.Job;
import dev.chareot.runtime.Program;

/**
 * A periodic grid of 16×16 cells whose loads follow a {@link LoadPattern}, which the one argument
 * names.
 */
public final class PatternedGrid implements Program<PatternedGrid.Totals> {
  private static final int DEFAULT_STEPS = 800;

  /**
   * What the cells have done.
   *
   * @param passes the work of all cells in all steps, which is the same for every pattern
   * @param checksum a hash of the last values, which is the same for every mapping
   */
  public record Totals(long passes, long checksum) {}

  @Override
  public Totals run(Job job) {
    if (job.arguments().size() != 1) {
      throw new BadInputException("give one argument, the load pattern");
    }
    LoadPattern pattern = LoadPattern.named(job.arguments().get(0));
    int steps = job.requestedSteps().orElse(DEFAULT_STEPS);
    job.planSteps(steps);
    ChareArray<FilterCellEntries> grid =
        job.createArray(
            FilterCellEntries.class, FilterCell.GRID, cell -> new FilterCell(cell, pattern, steps));
    long[] sums = job.await(job.<long[]>ask(totals -> grid.all().runSteps(totals)));
    return new Totals(sums[0], sums[1]);
  }
}
