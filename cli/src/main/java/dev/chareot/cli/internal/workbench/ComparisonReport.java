package dev.chareot.cli.internal.workbench;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.chareot.balancers.LowerBound;
import dev.chareot.balancers.Mapping;
import dev.chareot.balancers.Problem;
import dev.chareot.monitoring.ComparisonPage;
import java.util.Map;

/** Renders a comparison as an HTML page. */
final class ComparisonReport {
  private ComparisonReport() {}

  /** The page's text, given the mapping of each strategy that found one. */
  static String of(BalancerComparison comparison, Problem problem, Map<String, Mapping> mappings) {
    String phase = comparison.phase() == null ? "" : ", phase " + comparison.phase();
    ComparisonPage page =
        new ComparisonPage(comparison.graph() + phase, problem.graph(), problem.machine());
    if (comparison.current() != null) {
      page.addMapping("(current)", byKey(comparison.current()), problem.current());
    }
    for (BalancerComparison.Result result : comparison.results()) {
      Mapping mapping = mappings.get(result.balancer());
      if (mapping == null || result.scores() == null) {
        page.addNote(result.balancer(), Map.of(), String.valueOf(result.error()));
      } else {
        page.addMapping(result.balancer(), byKey(result.scores()), mapping);
      }
    }
    LowerBound bound = comparison.lowerBound();
    if (bound != null) {
      page.addNote(
          "(lower bound)",
          Map.of("hopBytes", bound.hopBytes(), "imbalance", bound.imbalance()),
          "no mapping with an imbalance of up to %.3f has fewer hop-bytes"
              .formatted(bound.withinImbalance()));
    }
    return page.html();
  }

  private static Map<String, Double> byKey(MappingScores scores) {
    return new ObjectMapper().convertValue(scores, new TypeReference<>() {});
  }
}
