package dev.chareot.balancers.internal.topo;

import dev.chareot.balancers.Balancer;
import dev.chareot.balancers.Mapping;
import dev.chareot.balancers.Problem;
import dev.chareot.balancers.internal.topo.cost.Model;

/**
 * Minimizes hop-bytes under the imbalance limit.
 *
 * <ol>
 *   <li><b>Mend</b> the current mapping: shed overload and polish, with a charge on each migration.
 *   <li><b>Draft</b> a new mapping by recursive bisection. A strategy has no memory, so this is how
 *       it tells a good current mapping from one that is merely a local minimum.
 *   <li>If the mended mapping stands up to the draft, stop. Otherwise bisect with more care, and
 *       <b>anneal</b> the best mapping so far under the true distance and multicast cost.
 *   <li><b>Level</b> the heaviest processors where that is cheap. The limit is a ceiling and not a
 *       goal, because the next phase's loads will differ from the measured ones.
 * </ol>
 *
 * <p>The current mapping stays unless it breaks the limit or the new one is notably better.
 */
public final class TopoBalancer implements Balancer {
  @Override
  public Mapping balance(Problem problem) {
    if (problem.graph().chares() == 0
        || problem.machine().processors() == 1
        || problem.outOfTime()) {
      return problem.current();
    }
    return new Search(Model.of(problem)).run();
  }

  @Override
  public String description() {
    return "keeps chares that communicate few hops apart, within the imbalance limit";
  }
}
