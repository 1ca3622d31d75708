package dev.chareot.balancers;

import dev.chareot.balancers.internal.graph.ChareIds;
import dev.chareot.balancers.internal.graph.CoordinateTable;
import dev.chareot.balancers.internal.graph.EdgeLog;
import dev.chareot.balancers.internal.graph.MulticastIndex;
import dev.chareot.balancers.internal.graph.SortedEdgeList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;

/** What each chare costs in a step, and what it sends to others. Chares are numbered from 0. */
public final class LoadGraph {
  private final double[] loads;
  private final double totalLoad;
  private final String[] collections;
  private final int[] indices;
  private final long[] givenIds;
  private final BitSet hasGivenId;
  private final long[] sizesBytes;
  private final boolean[] pinned;
  private final CoordinateTable points;
  private final SortedEdgeList edges;
  private final List<Multicast> multicasts;
  private final MulticastIndex multicastIndex;

  private LoadGraph(Builder builder) {
    loads = Arrays.copyOf(builder.loads, builder.chares);
    totalLoad = Arrays.stream(loads).sum();
    collections = Arrays.copyOf(builder.collections, loads.length);
    indices = Arrays.copyOf(builder.indices, loads.length);
    hasGivenId = (BitSet) builder.hasGivenId.clone();
    givenIds = Arrays.copyOf(builder.givenIds, hasGivenId.length());
    sizesBytes = Arrays.copyOf(builder.sizesBytes, loads.length);
    pinned = Arrays.copyOf(builder.pinned, loads.length);
    points = new CoordinateTable(builder.points);
    points.resize(loads.length);
    edges = builder.edges.merge(loads.length);
    multicasts = List.copyOf(builder.multicasts);
    multicastIndex = new MulticastIndex(loads.length, multicasts);
  }

  /** Starts a graph of chares that have no load and send nothing. */
  public static Builder builder(int chares) {
    if (chares < 0) {
      throw new IllegalArgumentException("A graph cannot have " + chares + " chares.");
    }
    return new Builder(chares);
  }

  /** The number of chares. */
  public int chares() {
    return loads.length;
  }

  /** A chare's work in a step, in any unit that all chares share. */
  public double load(int chare) {
    return loads[chare];
  }

  /** The load of all chares together. */
  public double totalLoad() {
    return totalLoad;
  }

  /** The name of a chare's collection; empty if it was not given. */
  public String collection(int chare) {
    return collections[chare];
  }

  /** A chare's index in its collection; its own number if that was not given. */
  public int index(int chare) {
    return indices[chare];
  }

  /**
   * A number that names the same chare in every phase of a run, though chares are numbered anew as
   * others come and go. Unless it was given, it follows from the collection and the index, and for
   * a chare of no collection it is the index.
   */
  public long id(int chare) {
    long derived = ChareIds.derived(collections[chare], indices[chare]);
    return hasGivenId.get(chare) ? givenIds[chare] : derived;
  }

  /** A new array of each chare's id. */
  long[] ids() {
    long[] ids = new long[loads.length];
    String collection = "";
    long firstId = 0;
    for (int chare = 0; chare < ids.length; chare++) {
      if (!collection.equals(collections[chare])) {
        collection = collections[chare];
        firstId = ChareIds.derived(collection, 0);
      }
      ids[chare] = hasGivenId.get(chare) ? givenIds[chare] : firstId + indices[chare];
    }
    return ids;
  }

  /** The bytes that moving a chare would send; 0 if unknown. */
  public long sizeBytes(int chare) {
    return sizesBytes[chare];
  }

  /** A new array of a chare's place in the program's own space; empty if it has none. */
  public double[] coordinates(int chare) {
    return points.get(chare);
  }

  /** Whether a chare must stay on its current processor. */
  public boolean isPinned(int chare) {
    return pinned[chare];
  }

  /** Every edge, sorted by sender and then receiver, as an unmodifiable view. */
  public List<Edge> edges() {
    return edges;
  }

  /** The edges that a chare sends or receives on, each once. */
  public List<Edge> edgesOf(int chare) {
    return edges.touching(chare);
  }

  /** Every multicast, in the order that they were added. */
  public List<Multicast> multicasts() {
    return multicasts;
  }

  /** The multicasts that have a chare as root or member, each once. */
  public List<Multicast> multicastsOf(int chare) {
    return multicastIndex.touching(chare);
  }

  /**
   * Collects a graph. Its methods throw {@link IllegalArgumentException} for a chare that the graph
   * lacks, and for an amount that is negative or not finite. Not thread-safe.
   */
  public static final class Builder {
    /** Full arrays grow by one part in so many. */
    private static final int GROWTH_DIVISOR = 8;

    private int chares;
    private double[] loads;
    private String[] collections;
    private int[] indices;
    private long[] givenIds = new long[0];
    private final BitSet hasGivenId = new BitSet();
    private long[] sizesBytes;
    private boolean[] pinned;
    private final CoordinateTable points;
    private final EdgeLog edges = new EdgeLog();
    private final List<Multicast> multicasts = new ArrayList<>();

    private Builder(int chares) {
      this.chares = chares;
      loads = new double[chares];
      collections = new String[chares];
      indices = new int[chares];
      sizesBytes = new long[chares];
      pinned = new boolean[chares];
      points = new CoordinateTable(chares);
      Arrays.fill(collections, "");
      Arrays.setAll(indices, chare -> chare);
    }

    /** Adds a chare that has no load and sends nothing, and returns its number. */
    public int addChare() {
      if (chares == loads.length) {
        int capacity = chares + chares / GROWTH_DIVISOR + 1;
        loads = Arrays.copyOf(loads, capacity);
        collections = Arrays.copyOf(collections, capacity);
        indices = Arrays.copyOf(indices, capacity);
        sizesBytes = Arrays.copyOf(sizesBytes, capacity);
        pinned = Arrays.copyOf(pinned, capacity);
        points.resize(capacity);
      }
      collections[chares] = "";
      indices[chares] = chares;
      return chares++;
    }

    /** Sets a chare's work in a step. */
    public Builder load(int chare, double load) {
      loads[known(chare)] = amount("load", load);
      return this;
    }

    /** Sets the collection that a chare belongs to, and its index there. */
    public Builder identity(int chare, String collection, int index) {
      collections[known(chare)] = Objects.requireNonNull(collection);
      indices[chare] = index;
      return this;
    }

    /** Sets a chare's {@linkplain LoadGraph#id id}, which no other chare of the run should have. */
    public Builder id(int chare, long id) {
      if (known(chare) >= givenIds.length) {
        givenIds = Arrays.copyOf(givenIds, loads.length);
      }
      givenIds[chare] = id;
      hasGivenId.set(chare);
      return this;
    }

    /** Sets the bytes that moving a chare would send. */
    public Builder sizeBytes(int chare, long bytes) {
      amount("size", (double) bytes);
      sizesBytes[known(chare)] = bytes;
      return this;
    }

    /** Sets a chare's place in the program's own space. Coordinates may be negative. */
    public Builder coordinates(int chare, double... coordinates) {
      for (double coordinate : coordinates) {
        if (!Double.isFinite(coordinate)) {
          throw new IllegalArgumentException(
              "A coordinate must be finite, not " + coordinate + ".");
        }
      }
      points.set(known(chare), coordinates);
      return this;
    }

    /** Keeps a chare on its current processor. */
    public Builder pin(int chare) {
      pinned[known(chare)] = true;
      return this;
    }

    /** Adds traffic in one direction. Repeats add up; a chare may send to itself. */
    public Builder edge(int from, int to, double bytes, double messages) {
      edges.add(
          known(from), known(to), amount("byte count", bytes), amount("message count", messages));
      return this;
    }

    /** Adds a {@link Multicast}. The array is copied, and a repeated member counts once. */
    public Builder multicast(int root, int[] members, double bytesOut, double bytesBack) {
      int[] distinct = Arrays.stream(members).map(this::known).sorted().distinct().toArray();
      multicasts.add(
          new Multicast(
              known(root),
              distinct,
              amount("byte count", bytesOut),
              amount("byte count", bytesBack)));
      return this;
    }

    /** The graph so far. Later changes to this builder do not reach it. */
    public LoadGraph build() {
      return new LoadGraph(this);
    }

    private int known(int chare) {
      if (chare < 0 || chare >= chares) {
        throw new IllegalArgumentException(
            "There is no chare %d in a graph of %d chares.".formatted(chare, chares));
      }
      return chare;
    }

    private static double amount(String what, double value) {
      if (!Double.isFinite(value) || value < 0) {
        throw new IllegalArgumentException(
            "A %s must be finite and not negative, but is %s.".formatted(what, value));
      }
      return value;
    }
  }
}
