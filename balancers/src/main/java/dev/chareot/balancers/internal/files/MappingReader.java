package dev.chareot.balancers.internal.files;

import dev.chareot.balancers.Mapping;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.regex.Pattern;

/** Reads a mapping: a processor on each line, or Scotch's count and then pairs. */
public final class MappingReader {
  private static final int UNPLACED = -1;
  private static final Pattern HEADING = Pattern.compile("(?i)(proc|part|map|pe|rank)[a-z]*+");

  private final WordScanner scanner;
  private final VertexLabels labels;
  private final int lastProcessor;
  private final int[] processors;

  private MappingReader(WordScanner scanner, VertexLabels labels, int processorCount) {
    this.scanner = scanner;
    this.labels = labels;
    lastProcessor = processorCount - 1;
    processors = new int[labels.count()];
  }

  /** Reads a mapping of the labelled vertices on so many processors. */
  public static Mapping read(Path file, VertexLabels labels, int processorCount) {
    try (WordScanner scanner = new WordScanner(file)) {
      return new MappingReader(scanner, labels, processorCount).read();
    }
  }

  private Mapping read() {
    int placed = 0;
    scanner.beginTable(HEADING);
    if (scanner.nextFilledLine()) {
      long first = scanner.count("processor");
      long firstLine = scanner.line();
      scanner.endLine("one number");
      placed = readAfter(first, firstLine);
    }
    if (placed < processors.length) {
      throw scanner.error(
          "the file ends after %d of the graph's %d vertices".formatted(placed, processors.length));
    }
    return Mapping.of(processors);
  }

  /** The second line tells whether the first held a processor or Scotch's count. */
  private int readAfter(long first, long firstLine) {
    if (!scanner.nextFilledLine()) {
      return processors.length == 0 && first == 0 ? 0 : place(0, first, firstLine);
    }
    long second = scanner.count("processor");
    if (scanner.hasWord()) {
      if (first != processors.length) {
        throw scanner.errorAt(
            firstLine,
            "a Scotch mapping must start with the graph's %d vertices, not %d"
                .formatted(processors.length, first));
      }
      return readPairs(second);
    }
    int placed = place(place(0, first, firstLine), second, scanner.line());
    while (scanner.nextFilledLine()) {
      placed = place(placed, scanner.count("processor"), scanner.line());
      scanner.endLine("one number");
    }
    return placed;
  }

  private int readPairs(long firstLabel) {
    Arrays.fill(processors, UNPLACED);
    readPair(firstLabel);
    int placed = 1;
    while (scanner.nextFilledLine()) {
      readPair(scanner.count("vertex"));
      placed++;
    }
    return placed;
  }

  private void readPair(long label) {
    int vertex = labels.vertexOf(label);
    if (vertex == VertexLabels.NONE) {
      throw scanner.error("the graph has no vertex " + label);
    }
    if (processors[vertex] != UNPLACED) {
      throw scanner.error("vertex %d is placed twice".formatted(label));
    }
    place(vertex, scanner.count("processor"), scanner.line());
    scanner.endLine("a vertex and its processor");
  }

  /** Puts a vertex on a processor, and returns the next vertex. */
  private int place(int vertex, long processor, long line) {
    if (vertex == processors.length) {
      throw scanner.errorAt(line, "the graph has only %d vertices".formatted(processors.length));
    }
    if (processor > lastProcessor) {
      throw scanner.errorAt(
          line, "processor %d is not from 0 to %d".formatted(processor, lastProcessor));
    }
    processors[vertex] = (int) processor;
    return vertex + 1;
  }
}
