package dev.chareot.apps.internal.pagerank;

import dev.chareot.runtime.BadInputException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** Reads a square, sparse Matrix Market file as a graph. A link weighs its entry's magnitude. */
final class MatrixMarket {
  private static final String BANNER = "%%MatrixMarket";
  private static final int BANNER_WORDS = 5;

  private final MatrixLines lines;
  private final WebGraph.Builder graph = new WebGraph.Builder();
  private boolean valued;
  private boolean symmetric;
  private int pages;
  private long entries;

  private MatrixMarket(MatrixLines lines) {
    this.lines = lines;
  }

  static WebGraph read(Path file) {
    try (BufferedReader reader =
        new BufferedReader(
            new InputStreamReader(Files.newInputStream(file), StandardCharsets.UTF_8))) {
      return new MatrixMarket(new MatrixLines(file, reader)).readGraph();
    } catch (NoSuchFileException missing) {
      throw new BadInputException(file + ": no such file");
    } catch (AccessDeniedException denied) {
      throw new BadInputException(file + ": permission denied");
    } catch (IOException unreadable) {
      throw new BadInputException(file + ": " + unreadable.getMessage());
    }
  }

  private WebGraph readGraph() throws IOException {
    readBanner(lines.next());
    readSize(lines.nextData());
    for (long entry = 0; entry < entries; entry++) {
      List<String> words = lines.nextData();
      if (words.isEmpty()) {
        throw lines.error("the file ends after %d of its %d entries".formatted(entry, entries));
      }
      readEntry(words);
    }
    if (!lines.nextData().isEmpty()) {
      throw lines.error(
          "there are more entries than the %d that the header gives".formatted(entries));
    }
    return graph.build(pages);
  }

  private void readBanner(List<String> words) {
    if (words.size() != BANNER_WORDS || !words.get(0).equalsIgnoreCase(BANNER)) {
      throw lines.error(
          "expected UTF-8 text that starts like '" + BANNER + " matrix coordinate real general'");
    }
    choose(words.get(1), "matrix");
    choose(words.get(2), "coordinate");
    valued = !choose(words.get(3), "pattern", "real", "integer").equals("pattern");
    symmetric = choose(words.get(4), "general", "symmetric").equals("symmetric");
  }

  private String choose(String word, String... supported) {
    String choice = word.toLowerCase(Locale.ROOT);
    if (!List.of(supported).contains(choice)) {
      throw lines.error(
          MatrixLines.quote(word)
              + " is not supported; expected "
              + String.join(" or ", supported));
    }
    return choice;
  }

  private void readSize(List<String> words) {
    if (words.size() != 3) {
      throw lines.error("expected the numbers of rows, columns and entries");
    }
    long rows = lines.whole(words.get(0), "the row count", 1, Long.MAX_VALUE);
    long columns = lines.whole(words.get(1), "the column count", 1, Long.MAX_VALUE);
    entries = lines.whole(words.get(2), "the entry count", 0, Long.MAX_VALUE);
    if (rows != columns) {
      throw lines.error("a graph needs a square matrix, not %d by %d".formatted(rows, columns));
    }
    if (!WebGraph.fits((double) rows, entries * (symmetric ? 2.0 : 1.0))) {
      throw lines.error(
          "%d rows with %d entries are more than the heap can hold".formatted(rows, entries));
    }
    pages = (int) rows;
  }

  private void readEntry(List<String> words) {
    if (words.size() != (valued ? 3 : 2)) {
      throw lines.error(
          valued ? "expected a row, a column and a value" : "expected a row and a column");
    }
    int row = (int) lines.whole(words.get(0), "row", 1, pages) - 1;
    int column = (int) lines.whole(words.get(1), "column", 1, pages) - 1;
    double weight = valued ? Math.abs(lines.decimal(words.get(2))) : 1;
    if (weight > 0) {
      graph.link(row, column, weight);
      if (symmetric && row != column) {
        graph.link(column, row, weight);
      }
    }
  }
}
