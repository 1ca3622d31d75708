package dev.chareot.cli.internal.workbench;

import dev.chareot.balancers.Balancer;
import dev.chareot.balancers.Mapping;
import dev.chareot.balancers.Problem;
import dev.chareot.balancers.Score;
import dev.chareot.balancers.files.Workload;
import dev.chareot.cli.internal.console.ConsoleStreams;
import dev.chareot.cli.internal.output.OutputFile;
import dev.chareot.cli.internal.output.OutputGuard;
import dev.chareot.cli.internal.output.PredictionJson;
import dev.chareot.cli.internal.output.ResultFormat;
import dev.chareot.machine.Move;
import dev.chareot.runtime.RunFailedException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One problem, on which strategies are tried one after another. */
final class BalancerWorkbench {
  private static final double NANOS_PER_MS = 1e6;

  private final Workload workload;

  private final Problem problem;

  private final OutputGuard outputs;

  private final Optional<RecordedTimeline> timeline;

  /** A strategy's answer, and how good it is. */
  record Trial(Mapping mapping, MappingScores scores) {}

  BalancerWorkbench(Workload workload, Problem problem, OutputGuard outputs) {
    this.workload = workload;
    this.problem = problem;
    this.outputs = outputs;
    timeline = RecordedTimeline.of(workload, problem.machine());
  }

  Workload workload() {
    return workload;
  }

  /** Those of the options that a strategy reads. */
  static Map<String, String> ownOptions(Balancer balancer, Map<String, String> options) {
    Map<String, String> own = new TreeMap<>(options);
    own.keySet().retainAll(balancer.options());
    return own;
  }

  /** The problem, with the options of every strategy. */
  Problem problem() {
    return problem;
  }

  /**
   * Checks and reserves an output file, if a path is given. It must differ from every input and
   * other output.
   */
  Optional<OutputFile> output(@Nullable Path path, ResultFormat format) {
    return outputs.add(path, format);
  }

  /**
   * Runs a strategy, which sees only its own options, and scores its answer.
   *
   * @throws RunFailedException if the strategy throws or gives an invalid mapping
   */
  Trial attempt(Balancer balancer, ConsoleStreams streams) {
    return streams.during("mapping with " + balancer.name(), () -> attempt(balancer));
  }

  private Trial attempt(Balancer balancer) {
    Problem posed = problem.toBuilder().options(ownOptions(balancer, problem.options())).build();
    long began = System.nanoTime();
    Mapping mapping = balance(balancer, posed);
    double balanceMs = (System.nanoTime() - began) / NANOS_PER_MS;
    try {
      problem.validate(mapping);
    } catch (IllegalArgumentException invalid) {
      throw new RunFailedException(
          "the balancer %s gave an invalid mapping: %s"
              .formatted(balancer.name(), invalid.getMessage()),
          null);
    }
    return new Trial(mapping, score(mapping, balanceMs));
  }

  /** The scores of the current mapping, if there is one. */
  Optional<MappingScores> current() {
    return problem.hasCurrent() ? Optional.of(score(problem.current(), 0)) : Optional.empty();
  }

  private MappingScores score(Mapping mapping, double balanceMs) {
    Score score = Score.of(problem, mapping);
    // Without a current mapping, no chare has a processor to leave.
    Mapping before = problem.hasCurrent() ? problem.current() : mapping;
    int[] moved =
        IntStream.range(0, mapping.size())
            .filter(chare -> mapping.processorOf(chare) != before.processorOf(chare))
            .toArray();
    List<Move> moves =
        IntStream.of(moved)
            .mapToObj(
                chare ->
                    new Move(chare, before.processorOf(chare), problem.graph().sizeBytes(chare)))
            .toList();
    return new MappingScores(
        score.hopBytes(),
        score.hopsPerByte(),
        score.imbalance(),
        score.maxLinkBytes(),
        moved.length,
        IntStream.of(moved).mapToLong(problem.graph()::sizeBytes).sum(),
        balanceMs,
        timeline.map(steps -> PredictionJson.of(steps.predict(mapping, moves))).orElse(null));
  }

  private static Mapping balance(Balancer balancer, Problem posed) {
    try {
      return Objects.requireNonNull(balancer.balance(posed), "it returned null");
    } catch (RuntimeException | LinkageError | StackOverflowError | AssertionError thrown) {

      throw new RunFailedException(
          "the balancer %s failed: %s".formatted(balancer.name(), thrown), thrown);
    }
  }
}
