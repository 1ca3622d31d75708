package dev.chareot.runtime.internal.levels;

import dev.chareot.balancers.LoadGraph;
import dev.chareot.machine.LinkLoads;
import dev.chareot.machine.Machine;
import dev.chareot.runtime.internal.exchange.Outgoing;
import dev.chareot.runtime.internal.exchange.Parcel;
import dev.chareot.runtime.internal.exchange.Supersteps;
import dev.chareot.runtime.internal.exchange.Tally;
import dev.chareot.runtime.internal.exchange.Words;
import dev.chareot.runtime.internal.measurement.JvmFigures;
import dev.chareot.runtime.internal.measurement.PhaseTotals;
import dev.chareot.runtime.internal.measurement.WorkerSpeeds;
import dev.chareot.runtime.internal.model.Roster;
import java.util.Arrays;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/** Works out a phase's figures, exactly, from each JVM's sums over its own chares' messages. */
final class PhaseScorer {
  /**
   * An observer sees so many of a processor's flows: those of a full stencil in three dimensions.
   */
  private static final int FLOWS_PER_PROCESSOR = 26;

  private final Supersteps steps;
  private final ChareLookup lookup;
  private final JvmFigures figures;
  private final Machine machine;
  private final Roster roster;

  /** By the pair of processors. */
  private final SortedMap<Long, Double> flows = new TreeMap<>();

  PhaseScorer(Supersteps steps, ChareLookup lookup, Machine machine, Roster roster) {
    this.steps = steps;
    this.lookup = lookup;
    this.figures = lookup.figures();
    this.machine = machine;
    this.roster = roster;
  }

  /** The totals, which only the leader gets. */
  CompletableFuture<Optional<PhaseTotals>> score(boolean watched) {
    addFlows();
    CompletableFuture<List<Parcel>> heaviest =
        watched ? steps.exchange(heaviestFlows()) : CompletableFuture.completedFuture(List.of());
    return heaviest.thenCompose(
        shown ->
            steps
                .combineAtLeader(tally())
                .thenApply(
                    all ->
                        steps.self() == Supersteps.LEADER
                            ? Optional.of(totalsOf(all, shown))
                            : Optional.empty()));
  }

  private void addFlows() {
    for (JvmFigures.Flow flow : figures.flows()) {
      add(
          figures.processorOf(flow.source()),
          lookup.ofTarget(flow.target()).processor(),
          flow.bytes());
    }
    for (JvmFigures.FanOut fanOut : figures.fanOuts()) {
      int root = figures.processorOf(fanOut.source());
      Arrays.stream(fanOut.members())
          .mapToInt(member -> lookup.ofTarget(member).processor())
          .distinct()
          .forEach(
              reached -> {
                add(root, reached, fanOut.bytesOut());
                add(reached, root, fanOut.bytesBack());
              });
    }
  }

  private void add(int from, int to, double bytes) {
    flows.merge(Words.pair(from, to), bytes, Double::sum);
  }

  private Outgoing heaviestFlows() {
    long own =
        Arrays.stream(roster.workerOfProcessor())
            .filter(worker -> roster.jvmOf(worker) == steps.self())
            .count();
    Outgoing outgoing = new Outgoing(steps.jvms());
    flows.entrySet().stream()
        .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
        .limit(own * (FLOWS_PER_PROCESSOR + 1))
        .forEach(
            flow -> outgoing.to(Supersteps.LEADER).add(flow.getKey()).addDouble(flow.getValue()));
    return outgoing;
  }

  private Tally tally() {
    LinkLoads links = new LinkLoads(machine);
    flows.forEach((pair, bytes) -> links.add(Words.high(pair), pair.intValue(), bytes));
    double[] loads = new double[machine.processors()];
    double[] counts = new double[machine.processors()];
    figures.movables().forEach(chare -> loads[chare.processor()] += chare.load());
    figures.pinnedLoads().forEach((processor, load) -> loads[processor] += load);
    figures.sources().values().forEach(source -> counts[figures.processorOf(source)]++);
    return new Tally(
        new double[][] {
          IntStream.range(0, machine.links()).mapToDouble(links::bytesOn).toArray(),
          loads,
          counts,
          coreShares(figures, roster, steps.self()),
          figures.otherBytes(),
          {flows.values().stream().mapToDouble(bytes -> bytes).sum()}
        });
  }

  /** A place for every worker of the run, with those of one JVM filled in. */
  static double[] coreShares(JvmFigures figures, Roster roster, int jvm) {
    double[] own = figures.coreShares();
    double[] all = new double[roster.workers()];
    System.arraycopy(own, 0, all, roster.firstWorkerOf(jvm), own.length);
    return all;
  }

  private PhaseTotals totalsOf(Tally all, List<Parcel> shown) {
    Iterator<double[]> rows = List.of(all.sums()).iterator();
    DoubleSummaryStatistics links = Arrays.stream(rows.next()).summaryStatistics();
    double[] loads = rows.next();
    double[] counts = rows.next();
    WorkerSpeeds speeds = WorkerSpeeds.of(WorkerSpeeds.usagesOf(rows.next()));
    double[] otherBytes = rows.next();
    double bytes = rows.next()[0];
    boolean loadless = Arrays.stream(loads).sum() == 0 && Arrays.stream(counts).sum() > 0;
    return new PhaseTotals(
        graphOf(loadless ? counts : loads, shown),
        loadless,
        speeds,
        links.getSum(),
        bytes == 0 ? 0 : links.getSum() / bytes,
        Math.max(0, links.getMax()),
        otherBytes);
  }

  private static LoadGraph graphOf(double[] loads, List<Parcel> shown) {
    LoadGraph.Builder graph = LoadGraph.builder(loads.length);
    for (int processor = 0; processor < loads.length; processor++) {
      graph.load(processor, loads[processor]).identity(processor, "processor", processor);
    }
    for (Parcel parcel : shown) {
      while (parcel.hasNext()) {
        long pair = parcel.next();
        graph.edge(Words.high(pair), (int) pair, parcel.nextDouble(), 0);
      }
    }
    return graph.build();
  }
}
