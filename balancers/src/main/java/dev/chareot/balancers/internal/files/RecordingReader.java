package dev.chareot.balancers.internal.files;

import dev.chareot.balancers.LoadGraph;
import dev.chareot.balancers.LoadHistory;
import dev.chareot.balancers.Mapping;
import dev.chareot.machine.Machine;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.IntStream;

/** Reads a phase of a recording, as {@link PhaseWriter} wrote it. */
final class RecordingReader {
  private final WordScanner scanner;
  private final List<String> collections;
  private final int processors;

  private RecordingReader(WordScanner scanner, List<String> collections, int processors) {
    this.scanner = scanner;
    this.collections = collections;
    this.processors = processors;
  }

  static ParsedWorkload read(Path folder, OptionalLong wanted) {
    RecordingManifest manifest = new RecordingManifest(folder);
    int last = manifest.phases() - 1;
    long phase = wanted.orElse(last);
    if (phase < 0 || phase > last) {
      String cause =
          last < 0
              ? "the recording has no phases"
              : "there is no phase %d; the first is 0 and the last %d".formatted(phase, last);
      throw new IllegalArgumentException(folder + ": " + cause);
    }
    Machine machine = manifest.machine((int) phase);
    ParsedWorkload parsed = readPhase(manifest, (int) phase, machine.processors(), true);
    parsed.machine(machine);
    parsed.phase(phase);
    parsed.attachments().putAll(manifest.files((int) phase));
    parsed.files().addAll(manifest.allFiles());
    parsed.past(
        manifest.endOf((int) phase), earlierLoads(manifest, (int) phase, parsed.warnings()));
    return parsed;
  }

  /**
   * The loads of the phases that led up to one. Steps that a restart took again did not, and a
   * damaged phase only shortens the history.
   */
  private static LoadHistory earlierLoads(
      RecordingManifest manifest, int phase, List<String> warnings) {
    int first = phase;
    while (first > 0
        && phase - first < LoadHistory.PHASES - 1
        && manifest.endOf(first - 1) <= manifest.startOf(first)) {
      first--;
    }
    LoadHistory history = LoadHistory.EMPTY;
    for (int earlier = first; earlier < phase; earlier++) {
      try {
        // An earlier phase may have had more processors; only its loads are kept.
        LoadGraph chares = readPhase(manifest, earlier, Integer.MAX_VALUE, false).build();
        history = ParsedWorkload.extended(history, manifest.endOf(earlier), chares);
      } catch (IllegalArgumentException damaged) {
        warnings.add(
            "the recent loads leave out phase %d: %s".formatted(earlier, damaged.getMessage()));
      }
    }
    return history;
  }

  private static ParsedWorkload readPhase(
      RecordingManifest manifest, int phase, int processors, boolean withTraffic) {
    try (WordScanner scanner = new WordScanner(manifest.graphFile(phase))) {
      ParsedWorkload parsed =
          new RecordingReader(scanner, manifest.collections(phase), processors).read(withTraffic);
      if (manifest.hasIds(phase)) {
        PhaseIdsFile.read(manifest.graphFile(phase), parsed.labels().count(), parsed.graph());
      }
      return parsed;
    }
  }

  private ParsedWorkload read(boolean withTraffic) {
    scanner.seekLine();
    long chareCount = scanner.count("the chare count");
    long edges = scanner.count("the edge count");
    long multicasts = scanner.count("the multicast count");
    scanner.endLine("three counts");
    int chares = GraphSizeLimits.require(scanner, chareCount, (double) edges);
    ParsedWorkload parsed = new ParsedWorkload(VertexLabels.counting(chares, 0));
    int[] mapping = new int[chares];
    for (int chare = 0; chare < chares; chare++) {
      mapping[chare] = readChare(chare, parsed.graph());
    }
    if (!withTraffic) {
      return parsed;
    }
    for (long edge = 0; edge < edges; edge++) {
      readEdge(chares, parsed.graph());
    }
    for (long multicast = 0; multicast < multicasts; multicast++) {
      readMulticast(chares, parsed.graph());
    }
    requireEnd();
    parsed.mapping(Mapping.of(mapping), processors);
    return parsed;
  }

  /** Reads a chare's line, and returns its processor. */
  private int readChare(int chare, LoadGraph.Builder graph) {
    scanner.seekLine();
    String collection = collections.get(below("collection", collections.size()));
    graph.identity(
        chare, collection, (int) scanner.whole("the index", Integer.MIN_VALUE, Integer.MAX_VALUE));
    int processor = below("processor", processors);
    graph.load(chare, scanner.amount("the load"));
    graph.sizeBytes(chare, scanner.count("the size"));
    if (scanner.whole("the pin", 0, 1) == 1) {
      graph.pin(chare);
    }
    graph.coordinates(chare, scanner.numbers("the coordinate"));
    return processor;
  }

  private void readEdge(int chares, LoadGraph.Builder graph) {
    scanner.seekLine();
    int from = below("sender", chares);
    int to = below("receiver", chares);
    graph.edge(from, to, scanner.amount("the byte count"), scanner.amount("the message count"));
    scanner.endLine("an edge's four numbers");
  }

  private void readMulticast(int chares, LoadGraph.Builder graph) {
    scanner.seekLine();
    int root = below("root", chares);
    double bytesOut = scanner.amount("the byte count");
    double bytesBack = scanner.amount("the byte count");
    IntStream.Builder members = IntStream.builder();
    while (scanner.hasWord()) {
      members.add(below("member", chares));
    }
    graph.multicast(root, members.build().toArray(), bytesOut, bytesBack);
  }

  /** Requires the end marker, without which a file cut off within its last line would pass. */
  private void requireEnd() {
    scanner.seekLine();
    if (!scanner.word("the end").equals(PhaseWriter.END) || scanner.seekWord()) {
      throw scanner.error("the file holds more than its header counts");
    }
  }

  private int below(String what, int count) {
    return (int) scanner.whole(what, 0, count - 1L);
  }
}
