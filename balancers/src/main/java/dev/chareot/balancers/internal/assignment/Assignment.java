package dev.chareot.balancers.internal.assignment;

import dev.chareot.balancers.LoadGraph;
import dev.chareot.balancers.Mapping;
import dev.chareot.balancers.Problem;
import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * A mapping under construction, with each processor's load kept up to date. A processor's
 * <em>time</em> is its load, background included, over its speed.
 */
public final class Assignment {
  /** The processor of a chare that has yet to be placed. */
  public static final int NOWHERE = -1;

  /** Keeps rounding in sums of loads from deciding whether a chare fits. */
  private static final double ROUNDING = 1 + 1e-10;

  private final Problem problem;
  private final LoadGraph graph;
  private final int[] processors;
  private final double[] loads;
  private final double[] speeds;
  private final double meanTime;
  private final CharesByProcessor residents;
  private final LeastLoadedFinder lightest;

  private Assignment(Problem problem) {
    this.problem = problem;
    graph = problem.graph();
    processors = new int[graph.chares()];
    Arrays.fill(processors, NOWHERE);
    int count = problem.machine().processors();
    loads = IntStream.range(0, count).mapToDouble(problem::background).toArray();
    speeds = IntStream.range(0, count).mapToDouble(problem::speed).toArray();
    meanTime = (graph.totalLoad() + Arrays.stream(loads).sum()) / Arrays.stream(speeds).sum();
    residents = new CharesByProcessor(graph.chares(), count);
    lightest = new LeastLoadedFinder(loads, speeds);
  }

  /** Starts with every chare where it is now. */
  public static Assignment current(Problem problem) {
    return keeping(problem, chare -> true);
  }

  /** Starts with the pinned chares where they are, and the others unplaced. */
  public static Assignment pinned(Problem problem) {
    return keeping(problem, problem.graph()::isPinned);
  }

  /** Starts with the chosen chares where they are now, and the others unplaced. */
  public static Assignment keeping(Problem problem, IntPredicate kept) {
    Assignment assignment = new Assignment(problem);
    IntStream.range(0, problem.graph().chares())
        .filter(kept)
        .forEach(chare -> assignment.move(chare, problem.current().processorOf(chare)));
    return assignment;
  }

  public Problem problem() {
    return problem;
  }

  public int processorOf(int chare) {
    return processors[chare];
  }

  public double load(int processor) {
    return loads[processor];
  }

  public double time(int processor) {
    return loads[processor] / speeds[processor];
  }

  /** A processor's time if it were given more load. */
  public double timeWith(int processor, double load) {
    return (loads[processor] + load) / speeds[processor];
  }

  /** Every processor's time under perfect balance. */
  public double meanTime() {
    return meanTime;
  }

  /** The longest time that the imbalance limit allows. */
  public double ceiling() {
    return problem.imbalanceLimit() * meanTime * ROUNDING;
  }

  /** The longest time of any processor. */
  public double peak() {
    return IntStream.range(0, loads.length).mapToDouble(this::time).max().orElseThrow();
  }

  /** Whether a processor would be within the limit with a chare that it does not hold yet. */
  public boolean fits(int chare, int processor) {
    return timeWith(processor, graph.load(chare)) <= ceiling();
  }

  /** The processor that would finish a chare first. */
  public int earliestFor(int chare) {
    return earliestWith(graph.load(chare));
  }

  /** The processor that would finish first if it were given more load. */
  public int earliestWith(double load) {
    return lightest.earliestFor(load);
  }

  /** Up to so many of a processor's chares, the latest arrivals first. */
  public int[] residents(int processor, int most) {
    return residents.latest(processor, most);
  }

  /** The chares that have no processor yet, in rising order. */
  public IntStream unplaced() {
    return IntStream.range(0, processors.length).filter(chare -> processors[chare] == NOWHERE);
  }

  /** Puts a chare on a processor, or {@link #NOWHERE}. */
  public void move(int chare, int to) {
    int from = processors[chare];
    if (from != NOWHERE) {
      loads[from] -= graph.load(chare);
      residents.remove(from, chare);
      lightest.changed(from);
    }
    processors[chare] = to;
    if (to != NOWHERE) {
      loads[to] += graph.load(chare);
      residents.add(to, chare);
      lightest.changed(to);
    }
  }

  public Mapping toMapping() {
    return Mapping.of(processors);
  }
}
