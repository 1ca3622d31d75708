package dev.chareot.runtime.internal.measurement;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.chareot.runtime.internal.invocation.SectionHandle;
import dev.chareot.runtime.internal.model.ChareAddress;
import dev.chareot.runtime.internal.model.ChareCollection;
import dev.chareot.runtime.internal.model.CollectionRegistry;
import dev.chareot.runtime.internal.model.MemberList;
import dev.chareot.runtime.internal.model.StepPlan;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * What the workers of one JVM measured, for one step, in a run in levels.
 *
 * <p>A <em>source</em> is the number of a movable chare here, with those bound to it, or {@code -1
 * - processor} for all that is pinned to a processor. A <em>name</em> means a chare in every JVM,
 * or if negative a processor in the same way.
 */
public final class JvmFigures {
  /** The names of maps' chares have this bit, and below it a digest of the key. */
  private static final long KEYED = 1L << 62;

  private final List<WorkerReport> reports;
  private final CollectionRegistry registry;
  private final ToLongFunction<Object> keyDigest;
  private final int steps;
  private final List<Movable> movables = new ArrayList<>();
  private final SortedMap<Long, Integer> sources = new TreeMap<>();
  private final SortedMap<Integer, Double> pinnedLoads = new TreeMap<>();
  private final List<Flow> flows = new ArrayList<>();
  private final List<FanOut> fanOuts = new ArrayList<>();
  private final Map<Long, ChareAddress> keyedTargets = new HashMap<>();

  /** A chare that a strategy may move, with those bound to it. */
  public record Movable(
      ChareAddress address,
      long name,
      int processor,
      int worker,
      double load,
      long sizeBytes,
      double[] position) {}

  /** Messages to one chare. */
  public record Flow(int source, long target, double bytes, double messages) {}

  /** Multicasts to a section, and its reductions. */
  public record FanOut(int source, long[] members, double bytesOut, double bytesBack) {}

  /**
   * Puts the workers' figures together.
   *
   * @param recent whether to take each meter's recent load, and not its settled one
   */
  public JvmFigures(
      List<WorkerFigures> workers,
      CollectionRegistry registry,
      ToLongFunction<Object> keyDigest,
      StepPlan plan,
      int phaseSteps,
      boolean recent) {
    this.reports = WorkerFigures.reportsOf(workers);
    this.registry = registry;
    this.keyDigest = keyDigest;
    this.steps = Math.max(1, phaseSteps);
    ToDoubleFunction<ChareMeter> loadOf =
        meter -> meter.loadPerStep(steps, plan.sampleSteps(), recent);
    reports.stream()
        .flatMap(report -> report.chares().stream())
        .collect(
            Collectors.groupingBy(
                entry -> nameOf(entry.address()), TreeMap::new, Collectors.toList()))
        .forEach((name, bound) -> add(name, bound, loadOf));
    for (WorkerReport report : reports) {
      report
          .background()
          .forEach(
              (processor, meter) -> {
                pinnedLoads.merge(processor, loadOf.applyAsDouble(meter), Double::sum);
                addTraffic(sourceOfPinned(processor), meter);
              });
    }
  }

  /** The source, which is also the name, of all that is pinned to a processor. */
  private static int sourceOfPinned(int processor) {
    return EdgeCounters.singlesOf(processor);
  }

  private void add(long name, List<WorkerReport.Entry> bound, ToDoubleFunction<ChareMeter> loadOf) {
    WorkerReport.Entry first =
        Collections.min(bound, Comparator.comparingInt(entry -> entry.address().collection().id()));
    double load = bound.stream().map(WorkerReport.Entry::meter).mapToDouble(loadOf).sum();
    boolean pinned = bound.stream().anyMatch(WorkerReport.Entry::pinned);
    int source = pinned ? sourceOfPinned(first.processor()) : movables.size();
    if (pinned) {
      pinnedLoads.merge(first.processor(), load, Double::sum);
    } else {
      long sizeBytes = bound.stream().mapToLong(WorkerReport.Entry::sizeBytes).sum();
      double[] position = requireNonNullElse(first.position(), new double[0]);
      movables.add(
          new Movable(
              first.address(), name, first.processor(), first.worker(), load, sizeBytes, position));
    }
    sources.put(name, source);
    bound.forEach(entry -> addTraffic(source, entry.meter()));
  }

  private void addTraffic(int source, ChareMeter meter) {
    meter.forEachEdge(
        (target, bytes, messages) ->
            addFlow(
                source, target < 0 ? target : nameOf(registry.addressOf(target)), bytes, messages));
    meter
        .others()
        .forEach(
            (target, traffic) -> {
              if (target instanceof SectionHandle<?> section) {
                addFanOut(source, section.members(), traffic);
              } else {
                addFlow(
                    source, targetName((ChareAddress) target), traffic.bytesOut, traffic.messages);
              }
            });
  }

  private void addFlow(int source, long target, long bytes, long messages) {
    flows.add(new Flow(source, target, (double) bytes / steps, (double) messages / steps));
  }

  private void addFanOut(int source, MemberList members, ChareMeter.Traffic traffic) {
    long[] names =
        IntStream.range(0, members.size())
            .mapToLong(member -> targetName(members.get(member)))
            .distinct()
            .toArray();
    fanOuts.add(
        new FanOut(
            source, names, (double) traffic.bytesOut / steps, (double) traffic.bytesBack / steps));
  }

  private long targetName(ChareAddress address) {
    long name = nameOf(address);
    if (name >= KEYED) {
      keyedTargets.put(name, address);
    }
    return name;
  }

  private long nameOf(ChareAddress address) {
    ChareCollection collection = address.collection();
    Object key = address.key();
    if (key == null) {
      return (long) collection.leader().firstNumber() + address.index();
    }
    return collection.holdsSingles()
        ? sourceOfPinned(address.homeProcessor())
        : KEYED
            | (keyDigest.applyAsLong(List.of(registry.ordinalOf(collection), key)) & (KEYED - 1));
  }

  /** The processor that is taken to get the messages for a chare that no JVM has reported. */
  public int homeProcessorOf(long target) {
    ChareAddress address =
        target >= KEYED
            ? requireNonNull(keyedTargets.get(target))
            : registry.addressOf((int) target);
    return address.homeProcessor();
  }

  /** The chare of an array or a group that has a name. A map's name does not tell its key. */
  public Optional<ChareAddress> chareOf(long name) {
    return name >= KEYED ? Optional.empty() : Optional.of(registry.addressOf((int) name));
  }

  /** In the order of their sources. */
  public List<Movable> movables() {
    return movables;
  }

  /** The source of each chare here, by its name. */
  public SortedMap<Long, Integer> sources() {
    return sources;
  }

  public int processorOf(int source) {
    return source < 0 ? -1 - source : movables.get(source).processor();
  }

  /** By processor. */
  public SortedMap<Integer, Double> pinnedLoads() {
    return pinnedLoads;
  }

  public List<Flow> flows() {
    return flows;
  }

  public List<FanOut> fanOuts() {
    return fanOuts;
  }

  /** The steps over which the figures were taken; at least 1. */
  public int steps() {
    return steps;
  }

  /** The part of its core that each of this JVM's workers gets. */
  public double[] coreShares() {
    return reports.stream().mapToDouble(report -> report.usage().coreShare()).toArray();
  }

  public boolean processorRevealed() {
    return reports.stream().anyMatch(WorkerReport::processorRevealed);
  }

  /**
   * For the whole phase: the bytes of broadcasts, those of reductions, and those that left the JVM.
   */
  public double[] otherBytes() {
    return WorkerReport.otherBytesOf(reports);
  }
}
