package dev.chareot.balancers.internal.files;

import dev.chareot.balancers.Mapping;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.regex.Pattern;

/** Reads a mapping: a processor on each line, or Scotch's count and then pairs. */
public final class MappingReader {
  private static final int UNPLACED = -1;
  private static final Pattern HEADING = Pattern.compile("(?i)(proc|part|map|pe|rank)[a-z]*+");

  private final WordScanner words;
  private final VertexLabels labels;
  private final int lastProcessor;
  private final int[] processors;

  private MappingReader(WordScanner words, VertexLabels labels, int processorCount) {
    this.words = words;
    this.labels = labels;
    lastProcessor = processorCount - 1;
    processors = new int[labels.count()];
  }

  /** Reads a mapping of the labelled vertices on so many processors. */
  public static Mapping read(Path file, VertexLabels labels, int processorCount) {
    try (WordScanner words = new WordScanner(file)) {
      return new MappingReader(words, labels, processorCount).read();
    }
  }

  private Mapping read() {
    int placed = 0;
    words.beginTable(HEADING);
    if (words.nextFilledLine()) {
      long first = words.count("processor");
      long firstLine = words.line();
      words.endLine("one number");
      placed = readAfter(first, firstLine);
    }
    if (placed < processors.length) {
      throw words.error(
          "the file ends after %d of the graph's %d vertices".formatted(placed, processors.length));
    }
    return Mapping.of(processors);
  }

  /** The second line tells whether the first held a processor or Scotch's count. */
  private int readAfter(long first, long firstLine) {
    if (!words.nextFilledLine()) {
      return processors.length == 0 && first == 0 ? 0 : place(0, first, firstLine);
    }
    long second = words.count("processor");
    if (words.hasWord()) {
      if (first != processors.length) {
        throw words.errorAt(
            firstLine,
            "a Scotch mapping must start with the graph's %d vertices, not %d"
                .formatted(processors.length, first));
      }
      return readPairs(second);
    }
    int placed = place(place(0, first, firstLine), second, words.line());
    while (words.nextFilledLine()) {
      placed = place(placed, words.count("processor"), words.line());
      words.endLine("one number");
    }
    return placed;
  }

  private int readPairs(long firstLabel) {
    Arrays.fill(processors, UNPLACED);
    readPair(firstLabel);
    int placed = 1;
    while (words.nextFilledLine()) {
      readPair(words.count("vertex"));
      placed++;
    }
    return placed;
  }

  private void readPair(long label) {
    int vertex = labels.vertexOf(label);
    if (vertex == VertexLabels.NONE) {
      throw words.error("the graph has no vertex " + label);
    }
    if (processors[vertex] != UNPLACED) {
      throw words.error("vertex %d is placed twice".formatted(label));
    }
    place(vertex, words.count("processor"), words.line());
    words.endLine("a vertex and its processor");
  }

  /** Returns the next vertex. */
  private int place(int vertex, long processor, long line) {
    if (vertex == processors.length) {
      throw words.errorAt(line, "the graph has only %d vertices".formatted(processors.length));
    }
    if (processor > lastProcessor) {
      throw words.errorAt(
          line, "processor %d is not from 0 to %d".formatted(processor, lastProcessor));
    }
    processors[vertex] = (int) processor;
    return vertex + 1;
  }
}
