package dev.chareot.apps.internal.pagerank;

import dev.chareot.balancers.files.MatrixMarket;
import dev.chareot.runtime.BadInputException;
import java.nio.file.Path;

/**
 * Reads a Matrix Market file as a graph of links. A link's weight is the magnitude of its entry.
 */
final class WebGraphReader implements MatrixMarket.Sink {
  private final WebGraph.Builder graph = new WebGraph.Builder();

  private WebGraphReader() {}

  static WebGraph read(Path file) {
    WebGraphReader web = new WebGraphReader();
    try {
      return web.graph.build(MatrixMarket.read(file, web));
    } catch (IllegalArgumentException refused) {
      throw new BadInputException(String.valueOf(refused.getMessage()));
    }
  }

  @Override
  public void size(long rows, double entries) {
    if (rows == 0) {
      throw new IllegalArgumentException("a web needs at least one page");
    }
    if (!WebGraph.fits((double) rows, entries)) {
      throw new IllegalArgumentException(
          "%d rows with %d links are more than the heap can hold".formatted(rows, (long) entries));
    }
  }

  @Override
  public void entry(int row, int column, double magnitude) {
    if (magnitude > 0) {
      graph.link(row, column, magnitude);
    }
  }
}
