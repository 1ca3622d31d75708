package dev.chareot.benchmarks.internal.balancing;

import dev.chareot.benchmarks.internal.process.ProcessScope;
import java.io.IOException;
import java.nio.file.Path;

/** A run of {@code chareot map} on a graph that is written before the clock starts. */
record GraphMappingRun(ChareotRun map, SyntheticGraph graph, int vertices) implements TimedRun {
  @Override
  public Outcome execute(ProcessScope scope) throws IOException {
    Path file = scope.folder().resolve("input.graph");
    graph.write(vertices, file);
    return map.with(file.toString()).execute(scope);
  }
}
