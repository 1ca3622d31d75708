package dev.chareot.apps.internal.stencil;

import dev.chareot.apps.internal.arguments.ArgumentParser;
import dev.chareot.runtime.Channel;
import dev.chareot.runtime.InPlace;
import dev.chareot.runtime.Job;
import dev.chareot.runtime.Program;
import dev.chareot.runtime.ReadOnly;
import dev.chareot.runtime.TypeTag;
import java.util.List;

/** Replaces each point of a periodic grid with the mean of its neighbourhood, step after step. */
@TypeTag("stencil")
public final class Stencil implements Program<Stencil.Result> {
  private static final int DEFAULT_STEPS = 100;

  /**
   * A summary of the final field.
   *
   * @param overlap the sum over points of the last value times the first
   * @param checksum a hash of the field, which does not depend on how it is cut or mapped
   */
  public record Result(double overlap, String checksum) {}

  /** Creates the program, which takes its settings from the job's arguments. */
  public Stencil() {}

  @Override
  public Result run(Job job) {
    StencilOptions options = ArgumentParser.parse(new StencilOptions(), job.arguments());
    StencilPlan plan = options.plan(job.requestedSteps().orElse(DEFAULT_STEPS), job);
    job.out()
        .printf(
            "stencil: %s chares, block %d, %d points, %d steps%n",
            plan.chares(), plan.kernel().side(), plan.kernel().points(), plan.steps());
    job.planSteps(plan.steps());
    ReadOnly<StencilPlan> shared = job.readOnly(plan);
    Channel<Double> overlap = job.channel();
    Channel<Long> checksum = job.channel();
    job.createArray(
        Block.class,
        plan.chares(),
        InPlace.factory(index -> new BlockChare(shared, overlap, checksum)));
    Result result = new Result(overlap.take(), "%016x".formatted(checksum.take()));
    job.out().printf("overlap  %s%nchecksum %s%n", result.overlap(), result.checksum());
    return result;
  }

  @Override
  public Object workload(List<String> arguments) {
    return ArgumentParser.values(new StencilOptions(), arguments);
  }

  @Override
  public String help() {
    return ArgumentParser.help(new StencilOptions());
  }
}
