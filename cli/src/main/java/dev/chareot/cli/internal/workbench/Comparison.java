package dev.chareot.cli.internal.workbench;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.chareot.balancers.LowerBound;
import dev.chareot.balancers.Problem;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What strategies made of one problem, under its JSON keys.
 *
 * @param graph the path that the user gave
 * @param phase null if the file has no phases
 * @param current null if there is no current mapping
 * @param lowerBound null if it was not worked out
 */
record Comparison(
    String graph,
    @Nullable Long phase,
    int chares,
    String machine,
    int processors,
    double imbalanceLimit,
    @Nullable Figures current,
    List<Result> results,
    @Nullable LowerBound lowerBound) {

  /** A strategy's figures, or else why it has none. */
  record Result(
      String balancer, @JsonUnwrapped @Nullable Figures figures, @Nullable String error) {}

  static Comparison of(
      Path graph, Workbench bench, List<Result> results, @Nullable LowerBound bound) {
    Problem problem = bench.problem();
    return new Comparison(
        graph.toString(),
        bench.workload().phase().stream().boxed().findAny().orElse(null),
        problem.graph().chares(),
        problem.machine().name(),
        problem.machine().processors(),
        problem.imbalanceLimit(),
        bench.current().orElse(null),
        results,
        bound);
  }
}
