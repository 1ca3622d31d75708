package dev.chareot.runtime.internal.measurement;

import dev.chareot.balancers.LoadGraph;
import dev.chareot.balancers.Mapping;
import dev.chareot.runtime.internal.model.ChareAddress;
import dev.chareot.runtime.internal.model.CollectionRegistry;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Numbers the vertices of a phase's load graph. Chares that are bound together share one. After the
 * chares come background vertices, pinned to their processors, for traffic with chares that are not
 * in the graph.
 */
final class VertexIndex {
  private static final int NONE = -1;

  private final CollectionRegistry registry;
  private final List<WorkerReport.Entry> chares = new ArrayList<>();
  private final int[] ofDenseNumber;
  private final Map<ChareAddress, Integer> ofKey = new HashMap<>();
  private final Map<Integer, Integer> ofBackground = new LinkedHashMap<>();

  private final LoadGraph.Builder graph;

  VertexIndex(CollectionRegistry registry, List<WorkerReport.Entry> entries) {
    this.registry = registry;
    this.ofDenseNumber = new int[registry.denseChares()];
    Arrays.fill(ofDenseNumber, NONE);
    entries.forEach(this::add);
    this.graph = LoadGraph.builder(chares.size());
  }

  /** The graph of these vertices, which grows as background vertices are asked for. */
  LoadGraph.Builder graph() {
    return graph;
  }

  private void add(WorkerReport.Entry entry) {
    ChareAddress address = entry.address();
    if (address.key() != null) {
      if (ofKey.putIfAbsent(address, chares.size()) == null) {
        chares.add(entry);
      }
      return;
    }
    int leader = address.collection().leader().firstNumber() + address.index();
    if (ofDenseNumber[leader] == NONE) {
      ofDenseNumber[leader] = chares.size();
      chares.add(entry);
    }
    ofDenseNumber[address.denseNumber()] = ofDenseNumber[leader];
  }

  int count() {
    return chares.size() + ofBackground.size();
  }

  /** The chare that stands for each vertex, background vertices aside. */
  List<WorkerReport.Entry> chares() {
    return chares;
  }

  List<ChareAddress> addresses() {
    return chares.stream().map(WorkerReport.Entry::address).toList();
  }

  /** Each background vertex, by its processor. */
  Map<Integer, Integer> background() {
    return ofBackground;
  }

  int of(ChareAddress address) {
    int vertex =
        address.key() == null
            ? ofDenseNumber[address.denseNumber()]
            : ofKey.getOrDefault(address, NONE);
    return vertex != NONE ? vertex : ofProcessor(address.homeProcessor());
  }

  /** The vertex that bears a chare's load, or else the first. Unlike {@link #of} it adds none. */
  int find(ChareAddress address, int processor) {
    int vertex =
        address.key() == null
            ? ofDenseNumber[address.denseNumber()]
            : ofKey.getOrDefault(address, NONE);
    return vertex != NONE ? vertex : ofBackground.getOrDefault(processor, 0);
  }

  /** The vertex of a target numbered as in {@link EdgeCounters}. */
  int ofTarget(int target) {
    if (target < 0) {
      return ofProcessor(EdgeCounters.singlesOf(target));
    }
    return ofDenseNumber[target] != NONE ? ofDenseNumber[target] : of(registry.addressOf(target));
  }

  int ofProcessor(int processor) {
    return ofBackground.computeIfAbsent(processor, first -> graph.addChare());
  }

  Mapping mapping() {
    int[] processors = new int[count()];
    for (int vertex = 0; vertex < chares.size(); vertex++) {
      processors[vertex] = chares.get(vertex).processor();
    }
    ofBackground.forEach((processor, vertex) -> processors[vertex] = processor);
    return Mapping.of(processors);
  }

  /** The worker that runs each vertex. */
  int[] workers() {
    int[] workers = new int[count()];
    for (int vertex = 0; vertex < chares.size(); vertex++) {
      workers[vertex] = chares.get(vertex).worker();
    }
    ofBackground.forEach(
        (processor, vertex) -> workers[vertex] = registry.roster().workerOf(processor));
    return workers;
  }
}
