package dev.chareot.balancers.internal.classic;

import dev.chareot.balancers.Balancer;
import dev.chareot.balancers.Mapping;
import dev.chareot.balancers.Problem;
import java.util.SplittableRandom;

/** Scatters the chares: a baseline for scores, and a hard test of migration. */
public final class RandomBalancer implements Balancer {
  @Override
  public Mapping balance(Problem problem) {
    // The current mapping joins the seed, so that a run with one seed moves chares in every phase.
    SplittableRandom random = new SplittableRandom(problem.seed() + problem.current().hashCode());
    int[] processors = problem.current().toArray();
    for (int chare = 0; chare < processors.length; chare++) {
      if (!problem.graph().isPinned(chare)) {
        processors[chare] = random.nextInt(problem.machine().processors());
      }
    }
    return Mapping.of(processors);
  }

  @Override
  public String description() {
    return "puts each chare on a processor drawn at random";
  }
}
