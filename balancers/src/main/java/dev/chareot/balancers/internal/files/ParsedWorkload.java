package dev.chareot.balancers.internal.files;

import dev.chareot.balancers.LoadGraph;
import dev.chareot.balancers.LoadHistory;
import dev.chareot.balancers.Mapping;
import dev.chareot.machine.Machine;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What a reader has found in a graph's files. It is mutable, so that coordinates and loads from
 * elsewhere can be added before it becomes a {@code Workload}.
 */
public final class ParsedWorkload {
  private final VertexLabels labels;
  private final LoadGraph.Builder graph;
  private final List<String> warnings = new ArrayList<>();
  private Consumer<LoadGraph> check = built -> {};
  private @Nullable Mapping mapping;
  private @Nullable Machine machine;
  private int processors;
  private boolean matrix;
  private int step;
  private @Nullable LoadHistory earlier;
  private final List<Path> files = new ArrayList<>();
  private OptionalLong phase = OptionalLong.empty();
  private final Map<String, Path> attachments = new TreeMap<>();

  ParsedWorkload(VertexLabels labels) {
    this.labels = labels;
    graph = LoadGraph.builder(labels.count());
  }

  public VertexLabels labels() {
    return labels;
  }

  public LoadGraph.Builder graph() {
    return graph;
  }

  public List<String> warnings() {
    return warnings;
  }

  public Optional<Mapping> mapping() {
    return Optional.ofNullable(mapping);
  }

  public Optional<Machine> machine() {
    return Optional.ofNullable(machine);
  }

  /** The number of processors that the mapping was made for; 0 if there is none. */
  public int processors() {
    return processors;
  }

  public OptionalLong phase() {
    return phase;
  }

  /** The step at which a recorded phase ended; otherwise 0. */
  public int step() {
    return step;
  }

  /** A recording's loads up to those of its graph, once that is built; otherwise empty. */
  public LoadHistory history(LoadGraph built) {
    return earlier == null ? LoadHistory.EMPTY : extended(earlier, step, built);
  }

  /** Drops the recorded loads, for a graph whose own have been replaced. */
  public void forgetHistory() {
    earlier = null;
  }

  static LoadHistory extended(LoadHistory history, int step, LoadGraph graph) {
    return history.with(
        step, graph, IntStream.range(0, graph.chares()).mapToDouble(graph::load).toArray());
  }

  void past(int endStep, LoadHistory earlierPhases) {
    step = endStep;
    earlier = earlierPhases;
  }

  /** The files of the graph, with those of its other phases. */
  public List<Path> files() {
    return files;
  }

  /** A recorded phase's files by kind. */
  public Map<String, Path> attachments() {
    return attachments;
  }

  /** The graph, once it has passed the reader's check. */
  public LoadGraph build() {
    LoadGraph built = graph.build();
    check.accept(built);
    return built;
  }

  void mapping(Mapping found, int processorCount) {
    mapping = found;
    processors = processorCount;
  }

  boolean isMatrix() {
    return matrix;
  }

  void markAsMatrix() {
    matrix = true;
  }

  void phase(long number) {
    phase = OptionalLong.of(number);
  }

  void machine(Machine found) {
    machine = found;
  }

  /** Sets a check that needs the edges sorted and indexed. */
  void checkWith(Consumer<LoadGraph> lastCheck) {
    check = lastCheck;
  }
}
