package dev.chareot.balancers.internal.files;

import static java.util.Objects.requireNonNull;

import dev.chareot.balancers.LoadGraph;
import dev.chareot.balancers.Mapping;
import dev.chareot.machine.Machine;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.IntStream;

/** Reads a phase of a recording, as {@link PhaseWriter} wrote it. */
final class RecordingReader {
  private final WordScanner words;
  private final List<String> collections;
  private final int processors;

  private RecordingReader(WordScanner words, List<String> collections, int processors) {
    this.words = words;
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
    Machine machine = manifest.machine();
    Map<String, Path> files = manifest.files((int) phase);
    try (WordScanner words = new WordScanner(requireNonNull(files.get(RecordingManifest.GRAPH)))) {
      ParsedWorkload draft =
          new RecordingReader(words, manifest.collections((int) phase), machine.processors())
              .read();
      draft.machine(machine);
      draft.phase(phase);
      draft.attachments().putAll(files);
      draft.files().addAll(manifest.allFiles());
      return draft;
    }
  }

  private ParsedWorkload read() {
    words.seekLine();
    long chareCount = words.count("the chare count");
    long edges = words.count("the edge count");
    long multicasts = words.count("the multicast count");
    words.endLine("three counts");
    int chares = GraphSizeLimits.require(words, chareCount, (double) edges);
    ParsedWorkload draft = new ParsedWorkload(VertexLabels.counting(chares, 0));
    int[] mapping = new int[chares];
    for (int chare = 0; chare < chares; chare++) {
      mapping[chare] = readChare(chare, draft.graph());
    }
    for (long edge = 0; edge < edges; edge++) {
      readEdge(chares, draft.graph());
    }
    for (long multicast = 0; multicast < multicasts; multicast++) {
      readMulticast(chares, draft.graph());
    }
    requireEnd();
    draft.mapping(Mapping.of(mapping), processors);
    return draft;
  }

  /** Returns its processor. */
  private int readChare(int chare, LoadGraph.Builder graph) {
    words.seekLine();
    String collection = collections.get(below("collection", collections.size()));
    graph.identity(
        chare, collection, (int) words.whole("the index", Integer.MIN_VALUE, Integer.MAX_VALUE));
    int processor = below("processor", processors);
    graph.load(chare, words.amount("the load"));
    graph.sizeBytes(chare, words.count("the size"));
    if (words.whole("the pin", 0, 1) == 1) {
      graph.pin(chare);
    }
    graph.coordinates(chare, words.numbers("the coordinate"));
    return processor;
  }

  private void readEdge(int chares, LoadGraph.Builder graph) {
    words.seekLine();
    int from = below("sender", chares);
    int to = below("receiver", chares);
    graph.edge(from, to, words.amount("the byte count"), words.amount("the message count"));
    words.endLine("an edge's four numbers");
  }

  private void readMulticast(int chares, LoadGraph.Builder graph) {
    words.seekLine();
    int root = below("root", chares);
    double bytesOut = words.amount("the byte count");
    double bytesBack = words.amount("the byte count");
    IntStream.Builder members = IntStream.builder();
    while (words.hasWord()) {
      members.add(below("member", chares));
    }
    graph.multicast(root, members.build().toArray(), bytesOut, bytesBack);
  }

  /** Without a last word, a file cut off within its last line would pass. */
  private void requireEnd() {
    words.seekLine();
    if (!words.word("the end").equals(PhaseWriter.END) || words.seekWord()) {
      throw words.error("the file holds more than its header counts");
    }
  }

  private int below(String what, int count) {
    return (int) words.whole(what, 0, count - 1L);
  }
}
