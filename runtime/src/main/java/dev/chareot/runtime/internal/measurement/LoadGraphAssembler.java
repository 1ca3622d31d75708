package dev.chareot.runtime.internal.measurement;

import dev.chareot.balancers.LoadGraph;
import dev.chareot.balancers.Mapping;
import dev.chareot.runtime.internal.invocation.SectionHandle;
import dev.chareot.runtime.internal.model.ChareAddress;
import dev.chareot.runtime.internal.model.CollectionRegistry;
import dev.chareot.runtime.internal.model.MemberList;
import dev.chareot.runtime.internal.model.StepPlan;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.ObjIntConsumer;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns the workers' reports into the load graph of one step. */
final class LoadGraphAssembler {
  private static final Comparator<WorkerReport.Entry> IN_INDEX_ORDER =
      Comparator.<WorkerReport.Entry>comparingInt(entry -> entry.address().collection().id())
          .thenComparingInt(entry -> entry.address().index())
          .thenComparingInt(entry -> Objects.hashCode(entry.address().key()));

  private final List<WorkerReport> reports;
  private final List<WorkerReport.Entry> entries;
  private final VertexIndex vertices;
  private final LoadGraph.Builder graph;

  /** Whether to take each meter's recent load, and not its settled one. */
  private final boolean recent;

  private final double lead;
  private final int steps;
  private final int sampleSteps;

  private boolean loadless;

  private double[] observedLoads = {};

  LoadGraphAssembler(
      CollectionRegistry registry,
      StepPlan plan,
      List<WorkerReport> reports,
      int phaseSteps,
      boolean recent) {
    this.recent = recent;
    this.reports = reports;

    this.entries =
        reports.stream()
            .flatMap(report -> report.chares().stream())
            .sorted(IN_INDEX_ORDER)
            .toList();
    this.vertices = new VertexIndex(registry, entries);
    this.graph = vertices.graph();
    this.steps = Math.max(1, phaseSteps);
    this.lead = Math.min(1, (double) plan.settlingSteps() / steps);
    this.sampleSteps = plan.sampleSteps();
  }

  VertexIndex vertices() {
    return vertices;
  }

  /** Whether no chare had any load, so that each was counted as 1. */
  boolean loadless() {
    return loadless;
  }

  List<WorkerReport> reports() {
    return reports;
  }

  /** Returns the slowest processor's time over an even share, from the observed loads. */
  double imbalance(double[] processorSpeeds) {
    Mapping mapping = vertices.mapping();
    double[] loads = new double[processorSpeeds.length];
    for (int vertex = 0; vertex < observedLoads.length; vertex++) {
      loads[mapping.processorOf(vertex)] += observedLoads[vertex];
    }
    return imbalance(loads, processorSpeeds);
  }

  /** The same, from each processor's load. */
  static double imbalance(double[] loads, double[] processorSpeeds) {
    double longest = 0;
    for (int processor = 0; processor < loads.length; processor++) {
      longest = Math.max(longest, loads[processor] / processorSpeeds[processor]);
    }
    double all = Arrays.stream(loads).sum();
    return all == 0 ? 1 : Math.max(1, longest * Arrays.stream(processorSpeeds).sum() / all);
  }

  /** Returns the observed load of each vertex. */
  double[] observedLoads() {
    return observedLoads;
  }

  /**
   * The graph, with the forecast's loads if there is one. Call it once.
   *
   * @param keyDigest gives the chares of maps their lasting ids; null if nobody will read those
   */
  LoadGraph build(@Nullable LoadForecast forecast, @Nullable ToLongFunction<Object> keyDigest) {
    forEachMeter((meter, vertex) -> addTraffic(vertex, meter));
    addLoads(forecast);
    addIdentities(keyDigest);
    return graph.build();
  }

  private void forEachMeter(ObjIntConsumer<ChareMeter> visitor) {
    entries.forEach(entry -> visitor.accept(entry.meter(), vertices.of(entry.address())));
    for (WorkerReport report : reports) {
      report
          .background()
          .forEach((processor, meter) -> visitor.accept(meter, vertices.ofProcessor(processor)));
    }
  }

  private void addTraffic(int from, ChareMeter meter) {
    meter.forEachEdge(
        (target, bytes, messages) -> addEdge(from, vertices.ofTarget(target), bytes, messages));
    meter
        .others()
        .forEach(
            (target, traffic) -> {
              if (target instanceof SectionHandle<?> section) {
                addMulticast(from, section.members(), traffic);
              } else {
                int to = vertices.of((ChareAddress) target);
                addEdge(from, to, traffic.bytesOut, traffic.messages);
              }
            });
  }

  private void addEdge(int from, int to, long bytes, long messages) {
    graph.edge(from, to, (double) bytes / steps, (double) messages / steps);
  }

  private void addMulticast(int root, MemberList members, ChareMeter.Traffic traffic) {
    int[] reached =
        IntStream.range(0, members.size()).map(i -> vertices.of(members.get(i))).toArray();
    if (reached.length > 0) {
      graph.multicast(
          root, reached, (double) traffic.bytesOut / steps, (double) traffic.bytesBack / steps);
    }
  }

  private void addLoads(@Nullable LoadForecast forecast) {
    double[] loads = new double[vertices.count()];
    forEachMeter((meter, vertex) -> loads[vertex] += meter.loadPerStep(steps, sampleSteps, recent));
    loadless = !entries.isEmpty() && Arrays.stream(loads).allMatch(load -> load == 0);
    if (loadless) {
      Arrays.fill(loads, 0, vertices.chares().size(), 1);
    }
    observedLoads = loads;
    double[] expected = forecast == null ? loads : forecast.next(vertices.addresses(), loads, lead);
    for (int vertex = 0; vertex < loads.length; vertex++) {
      graph.load(vertex, expected[vertex]);
    }
  }

  private void addIdentities(@Nullable ToLongFunction<Object> keyDigest) {
    long[] sizes = new long[vertices.chares().size()];
    for (WorkerReport.Entry entry : entries) {
      int vertex = vertices.of(entry.address());
      sizes[vertex] += entry.sizeBytes();
      if (entry.pinned()) {
        graph.pin(vertex);
      }
    }
    for (int vertex = 0; vertex < sizes.length; vertex++) {
      WorkerReport.Entry entry = vertices.chares().get(vertex);
      ChareAddress address = entry.address();
      int index = address.key() == null ? address.index() : vertex;
      graph
          .identity(vertex, address.collection().toString(), index)
          .sizeBytes(vertex, sizes[vertex]);
      if (address.key() != null && keyDigest != null) {
        graph.id(
            vertex, keyDigest.applyAsLong(List.of(address.collection().toString(), address.key())));
      }
      if (entry.position() != null) {
        graph.coordinates(vertex, entry.position());
      }
    }
    vertices
        .background()
        .forEach(
            (processor, vertex) -> graph.identity(vertex, "background", processor).pin(vertex));
  }
}
