package dev.chareot.balancers.internal.files;

import dev.chareot.balancers.files.MatrixMarket;
import java.util.List;
import java.util.Locale;

/** Parses the coordinate form of Matrix Market. */
public final class MatrixMarketParser {
  static final String BANNER = "%%MatrixMarket";
  private static final int BANNER_WORDS = 5;

  private final WordScanner scanner;
  private final boolean valued;
  private final boolean complex;
  private final boolean mirrored;

  /** Reads the banner. */
  public MatrixMarketParser(WordScanner scanner) {
    this.scanner = scanner;
    List<String> banner = scanner.banner();
    if (banner.size() != BANNER_WORDS || !banner.get(0).equalsIgnoreCase(BANNER)) {
      throw scanner.error(
          "expected UTF-8 text that starts like '" + BANNER + " matrix coordinate real general'");
    }
    choose(banner.get(1), "matrix");
    choose(banner.get(2), "coordinate");
    String field = choose(banner.get(3), "pattern", "real", "integer", "complex");
    valued = !field.equals("pattern");
    complex = field.equals("complex");
    mirrored =
        !choose(banner.get(4), "general", "symmetric", "skew-symmetric", "hermitian")
            .equals("general");
  }

  /** Reads the rest, and returns the number of rows. */
  public int read(MatrixMarket.Sink sink) {
    String size = "the numbers of rows, columns and entries";
    if (!scanner.nextFilledLine()) {
      throw scanner.error("expected " + size);
    }
    long rows = scanner.count("the row count");
    long columns = scanner.count("the column count");
    long entries = scanner.count("the entry count");
    scanner.endLine(size);
    if (rows != columns) {
      throw scanner.error("a graph needs a square matrix, not %d by %d".formatted(rows, columns));
    }
    announce(sink, rows, entries * (mirrored ? 2.0 : 1.0));
    for (long entry = 0; entry < entries; entry++) {
      if (!scanner.nextFilledLine()) {
        throw scanner.error("the file ends after %d of its %d entries".formatted(entry, entries));
      }
      readEntry(sink, rows);
    }
    if (scanner.nextFilledLine()) {
      throw scanner.error(
          "there are more entries than the %d that the header gives".formatted(entries));
    }
    return (int) rows;
  }

  private void announce(MatrixMarket.Sink sink, long rows, double entries) {
    try {
      sink.size(rows, entries);
    } catch (IllegalArgumentException refused) {
      throw scanner.error(String.valueOf(refused.getMessage()));
    }
    if (rows > Integer.MAX_VALUE) {
      throw scanner.error("the matrix is past the limit of %d rows".formatted(Integer.MAX_VALUE));
    }
  }

  private void readEntry(MatrixMarket.Sink sink, long rows) {
    int row = (int) scanner.whole("row", 1, rows) - 1;
    int column = (int) scanner.whole("column", 1, rows) - 1;
    if (valued && !scanner.hasWord()) {
      throw scanner.error("expected a row, a column and a value");
    }
    double real = valued ? scanner.number("the value") : 1;
    double magnitude =
        complex ? Math.hypot(real, scanner.number("the imaginary part")) : Math.abs(real);
    if (Double.isInfinite(magnitude)) {
      throw scanner.error("the value's magnitude is not a finite number");
    }
    scanner.endLine(valued ? "a row, a column and a value" : "a row and a column");
    sink.entry(row, column, magnitude);
    if (mirrored && row != column) {
      sink.entry(column, row, magnitude);
    }
  }

  private String choose(String word, String... supported) {
    String choice = word.toLowerCase(Locale.ROOT);
    if (!List.of(supported).contains(choice)) {
      throw scanner.error(
          WordScanner.quote(word)
              + " is not supported; expected "
              + String.join(" or ", supported));
    }
    return choice;
  }
}
