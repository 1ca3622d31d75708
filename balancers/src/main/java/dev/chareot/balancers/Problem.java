package dev.chareot.balancers;

import dev.chareot.machine.Machine;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * All that a strategy is told: the chares, the machine, where things are now and what is wanted.
 */
public final class Problem {
  private static final double DEFAULT_IMBALANCE_LIMIT = 1.05;
  private static final double MAX_CROSSING_COST = 1e9;

  private final LoadGraph graph;
  private final Machine machine;
  private final Mapping current;
  private final boolean hasCurrent;
  private final boolean timedLoads;
  private final double @Nullable [] speeds;
  private final double @Nullable [] backgrounds;
  private final int @Nullable [] jvmOfProcessor;
  private final CrossingTable crossingCosts;
  private final double imbalanceLimit;
  private final Effort effort;
  private final Map<String, String> options;
  private final long seed;
  private final long timeLimitNanos;
  private final long startNanos;
  private final int step;
  private final LoadHistory history;
  private final int threads;

  /** The history by this graph's chare numbers, which is worked out only if it is asked for. */
  private volatile double @Nullable [][] loadsByPhase;

  private Problem(Builder builder) {
    graph = builder.graph;
    machine = builder.machine;
    current = builder.current != null ? builder.current : equalRuns(graph, machine);
    speeds = builder.speeds;
    backgrounds = builder.backgrounds;
    jvmOfProcessor = builder.jvmOfProcessor;
    crossingCosts = builder.crossingCosts;
    hasCurrent = builder.hasCurrent;
    timedLoads = builder.timedLoads;
    imbalanceLimit = builder.imbalanceLimit;
    effort = builder.effort;
    options = builder.options;
    seed = builder.seed;
    step = builder.step;
    history = builder.history;
    threads = builder.threads;
    timeLimitNanos = builder.timeLimitNanos;
    startNanos = builder.startNanos != null ? builder.startNanos : System.nanoTime();
  }

  /** Starts a problem with every setting at its default. */
  public static Builder builder(LoadGraph graph, Machine machine) {
    return new Builder(graph, machine);
  }

  /** The chares, their loads and their traffic. */
  public LoadGraph graph() {
    return graph;
  }

  /** The machine to map them on. */
  public Machine machine() {
    return machine;
  }

  /** Where the chares are now. */
  public Mapping current() {
    return current;
  }

  /**
   * Whether the chares are placed already. If not, {@link #current()} is only a default that says
   * where pinned chares stay, and leaving it costs nothing.
   */
  public boolean hasCurrent() {
    return hasCurrent;
  }

  /** Whether the loads are timings, which the next steps will not repeat exactly. */
  public boolean hasTimedLoads() {
    return timedLoads;
  }

  /** The step at which the phase that the graph describes ended; 0 if it is not of a run. */
  public int step() {
    return step;
  }

  /**
   * A new array of a chare's load in one step, as observed in each of the last phases, up to {@link
   * LoadHistory#PHASES}. The phase that has just ended comes first. A phase in which the chare did
   * not exist has NaN. Without a history, the graph's load is the only one.
   */
  public double[] recentLoads(int chare) {
    if (history.isEmpty()) {
      return new double[] {graph.load(chare)};
    }
    double[][] byPhase = loadsByPhase;
    if (byPhase == null) {
      byPhase = history.loadsOf(graph);
      loadsByPhase = byPhase;
    }
    double[] loads = new double[byPhase.length];
    for (int age = 0; age < loads.length; age++) {
      loads[age] = byPhase[age][chare];
    }
    return loads;
  }

  /** A new array of the steps at which the phases of {@link #recentLoads} ended. */
  public int[] recentSteps() {
    return history.isEmpty() ? new int[] {step} : history.steps();
  }

  /** A processor's speed: it takes {@code load / speed} to do its work. By default 1. */
  public double speed(int processor) {
    Objects.checkIndex(processor, machine.processors());
    return speeds == null ? 1 : speeds[processor];
  }

  /** The load that a processor has besides its chares, in the chares' unit. By default 0. */
  public double background(int processor) {
    Objects.checkIndex(processor, machine.processors());
    return backgrounds == null ? 0 : backgrounds[processor];
  }

  /** The number of JVMs that the processors are shared among, by default 1. */
  public int jvms() {
    return crossingCosts.jvms();
  }

  /** The JVM that runs a processor, counted from 0. By default all are in JVM 0. */
  public int jvmOf(int processor) {
    Objects.checkIndex(processor, machine.processors());
    return jvmOfProcessor == null ? 0 : jvmOfProcessor[processor];
  }

  /**
   * What a byte costs for going from one processor's JVM to another's, in hops, on top of the
   * machine's own hops. It is 0 within a JVM, and by default.
   */
  public double crossingCost(int processorA, int processorB) {
    int from = jvmOf(processorA);
    int to = jvmOf(processorB);
    return from == to ? 0 : crossingCosts.between(from, to);
  }

  /** The number of the host that runs a processor, if the costs of crossing were given by host. */
  public OptionalInt hostOf(int processor) {
    int jvm = jvmOf(processor);
    return crossingCosts instanceof CrossingTable.ByHost byHost
        ? OptionalInt.of(byHost.hostOfJvm()[jvm])
        : OptionalInt.empty();
  }

  /**
   * The most that the heaviest processor's load should be, as a multiple of the mean. Where speeds
   * differ, it holds each processor's load over its speed to all load over all speed.
   */
  public double imbalanceLimit() {
    return imbalanceLimit;
  }

  /** How hard to try. */
  public Effort effort() {
    return effort;
  }

  /** The most threads that a strategy should use, the one that calls it included. */
  public int threads() {
    return threads;
  }

  /** The user's settings for the strategy, sorted by key. */
  public Map<String, String> options() {
    return options;
  }

  /** The seed of every random choice. */
  public long seed() {
    return seed;
  }

  /**
   * Whether the time limit has passed or the thread has been interrupted, so that a strategy should
   * return the best that it has.
   */
  public boolean outOfTime() {
    return System.nanoTime() - startNanos >= timeLimitNanos
        || Thread.currentThread().isInterrupted();
  }

  /**
   * Checks a strategy's answer. Balance is not checked, since the limit may be out of reach.
   *
   * @throws IllegalArgumentException if the mapping has the wrong size, names a processor that the
   *     machine lacks, or moves a pinned chare
   */
  public void validate(Mapping mapping) {
    mapping.requireFit(graph.chares(), machine.processors());
    for (int chare = 0; chare < graph.chares(); chare++) {
      if (graph.isPinned(chare) && mapping.processorOf(chare) != current.processorOf(chare)) {
        throw new IllegalArgumentException(
            "The mapping moves pinned chare %d from processor %d to %d."
                .formatted(chare, current.processorOf(chare), mapping.processorOf(chare)));
      }
    }
  }

  /** A builder of this same problem, whose clock keeps running from this one's start. */
  public Builder toBuilder() {
    Builder builder = new Builder(graph, machine);
    builder.current = current;
    builder.hasCurrent = hasCurrent;
    builder.timedLoads = timedLoads;
    builder.speeds = speeds;
    builder.backgrounds = backgrounds;
    builder.jvmOfProcessor = jvmOfProcessor;
    builder.crossingCosts = crossingCosts;
    builder.imbalanceLimit = imbalanceLimit;
    builder.effort = effort;
    builder.options = options;
    builder.seed = seed;
    builder.step = step;
    builder.history = history;
    builder.threads = threads;
    builder.timeLimitNanos = timeLimitNanos;
    builder.startNanos = startNanos;
    return builder;
  }

  static int requireStep(int step) {
    if (step < 0) {
      throw new IllegalArgumentException("A step must not be negative: " + step + ".");
    }
    return step;
  }

  private static Mapping equalRuns(LoadGraph graph, Machine machine) {
    int[] processors = new int[graph.chares()];
    Arrays.setAll(
        processors, chare -> (int) ((long) chare * machine.processors() / graph.chares()));
    return Mapping.of(processors);
  }

  /** Collects a problem. A bad value throws {@link IllegalArgumentException}. Not thread-safe. */
  public static final class Builder {
    private final LoadGraph graph;
    private final Machine machine;
    private @Nullable Mapping current;
    private boolean hasCurrent;
    private boolean timedLoads;
    private double @Nullable [] speeds;
    private double @Nullable [] backgrounds;
    private int @Nullable [] jvmOfProcessor;
    private CrossingTable crossingCosts = new CrossingTable.ByPair(new double[1][1]);
    private double imbalanceLimit = DEFAULT_IMBALANCE_LIMIT;
    private Effort effort = Effort.NORMAL;
    private Map<String, String> options = Map.of();
    private long seed;
    private long timeLimitNanos = Long.MAX_VALUE;
    private @Nullable Long startNanos;
    private int step;
    private LoadHistory history = LoadHistory.EMPTY;
    private int threads = Runtime.getRuntime().availableProcessors();

    private Builder(LoadGraph graph, Machine machine) {
      this.graph = Objects.requireNonNull(graph);
      this.machine = Objects.requireNonNull(machine);
    }

    /** Sets where the chares are now. By default their numbers are cut into equal runs. */
    public Builder current(Mapping mapping) {
      mapping.requireFit(graph.chares(), machine.processors());
      current = mapping;
      hasCurrent = true;
      return this;
    }

    /** Takes only the pinned chares' places from a mapping: the others are not placed yet. */
    public Builder pinnedAs(Mapping mapping) {
      mapping.requireFit(graph.chares(), machine.processors());
      int[] processors = equalRuns(graph, machine).toArray();
      for (int chare = 0; chare < processors.length; chare++) {
        if (graph.isPinned(chare)) {
          processors[chare] = mapping.processorOf(chare);
        }
      }
      current = Mapping.of(processors);
      hasCurrent = false;
      return this;
    }

    /** Says whether the loads are timings; by default they are not. */
    public Builder timedLoads(boolean timed) {
      timedLoads = timed;
      return this;
    }

    /** Sets the step at which the graph's phase ended, by default 0. */
    public Builder step(int step) {
      this.step = requireStep(step);
      return this;
    }

    /** Sets the observed loads, which end with the graph's own phase. By default there are none. */
    public Builder history(LoadHistory history) {
      this.history = Objects.requireNonNull(history);
      return this;
    }

    /** Sets the most threads that a strategy should use, by default one for each core. */
    public Builder threads(int threads) {
      if (threads < 1) {
        throw new IllegalArgumentException(
            "A strategy needs at least 1 thread, not " + threads + ".");
      }
      this.threads = threads;
      return this;
    }

    /** Sets each processor's speed, which is positive. The array is copied. */
    public Builder speeds(double... speeds) {
      this.speeds = perProcessor(speeds, Double.MIN_VALUE, "positive speed");
      return this;
    }

    /** Sets each processor's background load, which is not negative. The array is copied. */
    public Builder backgrounds(double... loads) {
      backgrounds = perProcessor(loads, 0, "background load of at least 0");
      return this;
    }

    private double[] perProcessor(double[] values, double least, String what) {
      if (values.length != machine.processors()
          || !Arrays.stream(values).allMatch(value -> Double.isFinite(value) && value >= least)) {
        throw new IllegalArgumentException(
            "Each of the %d processors needs a finite, %s.".formatted(machine.processors(), what));
      }
      return values.clone();
    }

    /**
     * Says which JVM runs each processor, and what crossing between JVMs costs. The arrays are
     * copied.
     *
     * @param jvmOfProcessor each processor's JVM, counted from 0; a JVM may have no processor
     * @param crossingCosts what a byte costs from the row's JVM to the column's, in hops: a square
     *     of numbers from 0 to 1e9, whose diagonal has no effect
     */
    public Builder jvms(int[] jvmOfProcessor, double[][] crossingCosts) {
      int jvms = crossingCosts.length;
      int[] owners = requireJvms(jvmOfProcessor, jvms);
      double[][] costs = new double[jvms][];
      for (int jvm = 0; jvm < jvms; jvm++) {
        costs[jvm] = requireCrossingCosts(crossingCosts[jvm].clone(), jvms);
      }
      this.jvmOfProcessor = owners;
      this.crossingCosts = new CrossingTable.ByPair(costs);
      return this;
    }

    /**
     * As {@link #jvms(int[], double[][])}, with one cost within a host and one between hosts, each
     * from 0 to 1e9 hops. It suits any number of JVMs, since it needs no table of their pairs.
     *
     * @param hostOfJvm a number for each JVM, which those of one host share
     */
    public Builder jvms(
        int[] jvmOfProcessor, int[] hostOfJvm, double withinHost, double betweenHosts) {
      int[] owners = requireJvms(jvmOfProcessor, hostOfJvm.length);
      if (!isCrossingCost(withinHost) || !isCrossingCost(betweenHosts)) {
        throw new IllegalArgumentException(
            "Crossing costs run from 0 to 1e9, not %s and %s.".formatted(withinHost, betweenHosts));
      }
      this.jvmOfProcessor = owners;
      this.crossingCosts = new CrossingTable.ByHost(hostOfJvm.clone(), withinHost, betweenHosts);
      return this;
    }

    private static boolean isCrossingCost(double hops) {
      return hops >= 0 && hops <= MAX_CROSSING_COST;
    }

    private int[] requireJvms(int[] jvmOfProcessor, int jvms) {
      int[] owners = jvmOfProcessor.clone();
      boolean valid = owners.length == machine.processors();
      for (int jvm : owners) {
        valid &= jvm >= 0 && jvm < jvms;
      }
      if (!valid) {
        throw new IllegalArgumentException(
            "Each of the %d processors needs one of the %d JVMs that have crossing costs."
                .formatted(machine.processors(), jvms));
      }
      return owners;
    }

    private static double[] requireCrossingCosts(double[] row, int jvms) {
      boolean valid = row.length == jvms;
      for (double cost : row) {
        valid &= isCrossingCost(cost);
      }
      if (!valid) {
        throw new IllegalArgumentException(
            "Each of the %d JVMs needs a crossing cost from 0 to 1e9 for every JVM."
                .formatted(jvms));
      }
      return row;
    }

    /** Sets the imbalance limit, which is at least 1 and by default 1.05. */
    public Builder imbalanceLimit(double limit) {
      if (!Double.isFinite(limit) || limit < 1) {
        throw new IllegalArgumentException(
            "The imbalance limit must be a number of at least 1, such as 1.05, not " + limit + ".");
      }
      imbalanceLimit = limit;
      return this;
    }

    /** Sets the effort, by default {@link Effort#NORMAL}. */
    public Builder effort(Effort effort) {
      this.effort = Objects.requireNonNull(effort);
      return this;
    }

    /** Sets the strategy's options, by default none. The map is copied. */
    public Builder options(Map<String, String> options) {
      this.options = Collections.unmodifiableMap(new TreeMap<>(options));
      return this;
    }

    /** Sets the seed, by default 0. */
    public Builder seed(long seed) {
      this.seed = seed;
      return this;
    }

    /** Sets the time allowed from the call of {@link #build()}. By default there is no limit. */
    public Builder timeLimit(Duration limit) {
      if (limit.isNegative()) {
        throw new IllegalArgumentException("The time limit must not be negative: " + limit + ".");
      }
      timeLimitNanos = TimeUnit.NANOSECONDS.convert(limit);
      startNanos = null;
      return this;
    }

    /** The problem, whose clock starts now unless it came from {@link Problem#toBuilder()}. */
    public Problem build() {
      return new Problem(this);
    }
  }
}
