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
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Objects;
import java.util.function.ObjIntConsumer;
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
  private final double lead;
  private final int steps;
  private final int sampleSteps;
  private final int processors;
  private boolean loadless;
  private double imbalance;
  private double expectedImbalance;
  private double[] observedLoads = {};

  LoadGraphAssembler(
      CollectionRegistry registry, StepPlan plan, List<WorkerReport> reports, int phaseSteps) {
    this.reports = reports;
    this.processors = registry.roster().processors();
    this.entries =
        reports.stream()
            .flatMap(report -> report.chares().stream())
            .sorted(IN_INDEX_ORDER)
            .toList();
    this.vertices = new VertexIndex(registry, entries);
    this.graph = vertices.graph();
    this.steps = Math.max(1, phaseSteps);
    this.lead = Math.min(1, (double) plan.shortestPhase() / steps);
    this.sampleSteps = plan.sampleSteps();
  }

  VertexIndex vertices() {
    return vertices;
  }

  /** Whether no chare had any load, so that each was counted as 1. */
  boolean loadless() {
    return loadless;
  }

  /** Returns the heaviest processor's load over the mean, from the observed loads. */
  double imbalance() {
    return imbalance;
  }

  /** The imbalance of the graph's own loads, which are the forecast's. */
  double expectedImbalance() {
    return expectedImbalance;
  }

  /** Returns the observed load of each vertex. */
  double[] observedLoads() {
    return observedLoads;
  }

  /** The graph, with the forecast's loads if there is one. Call it once. */
  LoadGraph build(@Nullable LoadForecast forecast) {
    forEachMeter((meter, vertex) -> addTraffic(vertex, meter));
    addLoads(forecast);
    addIdentities();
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
    forEachMeter((meter, vertex) -> loads[vertex] += meter.loadPerStep(steps, sampleSteps));
    loadless = !entries.isEmpty() && Arrays.stream(loads).allMatch(load -> load == 0);
    if (loadless) {
      Arrays.fill(loads, 0, vertices.chares().size(), 1);
    }
    observedLoads = loads;
    double[] expected = forecast == null ? loads : forecast.next(vertices.addresses(), loads, lead);
    for (int vertex = 0; vertex < loads.length; vertex++) {
      graph.load(vertex, expected[vertex]);
    }
    Mapping mapping = vertices.mapping();
    imbalance = imbalanceOf(loads, mapping);
    expectedImbalance = imbalanceOf(expected, mapping);
  }

  private double imbalanceOf(double[] loads, Mapping mapping) {
    double[] byProcessor = new double[processors];
    for (int vertex = 0; vertex < loads.length; vertex++) {
      byProcessor[mapping.processorOf(vertex)] += loads[vertex];
    }
    DoubleSummaryStatistics all = Arrays.stream(byProcessor).summaryStatistics();
    return all.getSum() == 0 ? 1 : Math.max(1, all.getMax() * all.getCount() / all.getSum());
  }

  private void addIdentities() {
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
