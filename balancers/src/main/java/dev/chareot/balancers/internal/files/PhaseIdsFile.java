package dev.chareot.balancers.internal.files;

import dev.chareot.balancers.LoadGraph;
import dev.chareot.balancers.internal.graph.ChareIds;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * The ids of a recorded phase's chares, one on each line. A phase has this file only if some id
 * does not follow from the chare's collection and index.
 */
public final class PhaseIdsFile {
  static final String ENDING = ".ids";

  private PhaseIdsFile() {}

  /** Writes the file beside a phase's graph if it is needed, and returns whether it was. */
  public static boolean write(Path graphFile, LoadGraph graph) throws IOException {
    boolean needed = false;
    for (int chare = 0; chare < graph.chares() && !needed; chare++) {
      needed = graph.id(chare) != ChareIds.derived(graph.collection(chare), graph.index(chare));
    }
    if (needed) {
      try (Writer out = Files.newBufferedWriter(beside(graphFile))) {
        for (int chare = 0; chare < graph.chares(); chare++) {
          out.append(Long.toHexString(graph.id(chare))).append('\n');
        }
        out.append(PhaseWriter.END).append('\n');
      }
    }
    return needed;
  }

  static void read(Path graphFile, int chares, LoadGraph.Builder graph) {
    try (WordScanner scanner = new WordScanner(beside(graphFile))) {
      for (int chare = 0; chare < chares; chare++) {
        scanner.seekLine();
        String word = scanner.word("an id");
        try {
          graph.id(chare, Long.parseUnsignedLong(word, 16));
        } catch (NumberFormatException malformed) {
          throw scanner.error(
              WordScanner.quote(word) + " is not an id of up to 16 hexadecimal digits");
        }
        scanner.endLine("one id");
      }
      scanner.seekLine();
      if (!scanner.word("the end").equals(PhaseWriter.END)) {
        throw scanner.error("there are more ids than the phase has chares");
      }
    }
  }

  static Path beside(Path graphFile) {
    return graphFile.resolveSibling(graphFile.getFileName() + ENDING);
  }
}
