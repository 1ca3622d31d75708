package dev.chareot.balancers.files;

import dev.chareot.balancers.LoadGraph;
import dev.chareot.balancers.LoadHistory;
import dev.chareot.balancers.Mapping;
import dev.chareot.balancers.internal.files.CoordinatesReader;
import dev.chareot.balancers.internal.files.FormatDetector;
import dev.chareot.balancers.internal.files.MappingReader;
import dev.chareot.balancers.internal.files.ParsedWorkload;
import dev.chareot.balancers.internal.files.VertexLabels;
import dev.chareot.machine.Machine;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** A graph read from a file, with whatever else the file says of it. Immutable. */
public final class Workload {
  private final LoadGraph graph;
  private final VertexLabels labels;
  private final @Nullable Mapping mapping;
  private final int processors;
  private final @Nullable Machine machine;
  private final OptionalLong phase;
  private final int step;
  private final LoadHistory history;
  private final Map<String, Path> attachments;
  private final List<Path> files;
  private final List<String> warnings;

  private Workload(ParsedWorkload parsed) {
    graph = parsed.build();
    labels = parsed.labels();
    mapping = parsed.mapping().orElse(null);
    processors = parsed.processors();
    machine = parsed.machine().orElse(null);
    phase = parsed.phase();
    step = parsed.step();
    history = parsed.history(graph);
    attachments = Map.copyOf(parsed.attachments());
    files = List.copyOf(parsed.files());
    warnings = List.copyOf(parsed.warnings());
  }

  /**
   * Starts to read a METIS, Scotch or Matrix Market file, plain or gzip; the folder of a {@link
   * Recording}; or DARMA/vt load files, named by their folder, their stem or any one of them.
   */
  public static Reader reader(Path path) {
    return new Reader(path);
  }

  /** The chares, in the order of the file. An undirected edge sends half its weight each way. */
  public LoadGraph graph() {
    return graph;
  }

  /** The number that the file calls a chare by, as a Scotch mapping must. */
  public long label(int chare) {
    return labels.of(chare);
  }

  /** Where the chares ran, if the file is of a run. */
  public Optional<Mapping> mapping() {
    return Optional.ofNullable(mapping);
  }

  /** The number of processors of that run; 0 if there is no {@link #mapping()}. */
  public int processors() {
    return processors;
  }

  /** The machine of that run, if the file names it. */
  public Optional<Machine> machine() {
    return Optional.ofNullable(machine);
  }

  /** The phase that was read, if the file has phases. */
  public OptionalLong phase() {
    return phase;
  }

  /** The step at which a recording's phase ended; 0 for any other file. */
  public int step() {
    return step;
  }

  /**
   * The loads of a recording's phases up to this one; empty for other files and for equal loads.
   */
  public LoadHistory history() {
    return history;
  }

  /** The file of one kind that a recording holds for this phase. */
  public Optional<Path> attachment(String kind) {
    return Optional.ofNullable(attachments.get(kind));
  }

  /** The files of the graph, with those of its other phases. */
  public List<Path> files() {
    return files;
  }

  /** What the file holds that the graph leaves out, a sentence each. */
  public List<String> warnings() {
    return warnings;
  }

  /**
   * Reads a mapping of this graph: a processor on each line, or a Scotch mapping.
   *
   * @throws IllegalArgumentException if the file is malformed, or does not fit graph and machine
   */
  public Mapping readMapping(Path file, Machine target) {
    return MappingReader.read(file, labels, target.processors());
  }

  /** Collects what to read. Not thread-safe. */
  public static final class Reader {
    private final Path path;
    private OptionalLong phase = OptionalLong.empty();
    private MatrixMarket.Values values = MatrixMarket.Values.WEIGHTS;
    private @Nullable Path coordinates;
    private boolean equalLoads;

    private Reader(Path path) {
      this.path = path;
    }

    /**
     * Chooses a recording's phase by its position from 0, or vt's by its id. By default the last.
     */
    public Reader phase(long number) {
      phase = OptionalLong.of(number);
      return this;
    }

    /** Says what a matrix's values mean; by default they are weights. */
    public Reader matrixValues(MatrixMarket.Values meaning) {
      values = meaning;
      return this;
    }

    /** Takes coordinates from a file: a point on each line, a Scotch geometry or a dense matrix. */
    public Reader coordinates(Path file) {
      coordinates = file;
      return this;
    }

    /** Gives every chare a load of 1, so that a balanced mapping has equal numbers of them. */
    public Reader equalLoads() {
      equalLoads = true;
      return this;
    }

    /**
     * Reads the files.
     *
     * @throws IllegalArgumentException if one is missing, malformed or too large
     */
    public Workload read() {
      ParsedWorkload parsed = FormatDetector.read(path, phase, values);
      if (coordinates != null) {
        CoordinatesReader.read(coordinates, parsed);
      }
      for (int chare = 0; equalLoads && chare < parsed.labels().count(); chare++) {
        parsed.graph().load(chare, 1);
      }
      if (equalLoads) {
        parsed.forgetHistory();
      }
      return new Workload(parsed);
    }
  }
}
