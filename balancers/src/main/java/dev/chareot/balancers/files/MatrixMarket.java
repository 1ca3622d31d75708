package dev.chareot.balancers.files;

import dev.chareot.balancers.internal.files.MatrixMarketParser;
import dev.chareot.balancers.internal.files.WordScanner;
import java.nio.file.Path;

/** Reads a square, sparse Matrix Market file, plain or gzip, entry by entry. */
public final class MatrixMarket {
  private MatrixMarket() {}

  /** What a matrix's values mean when it is read as a {@link Workload}. */
  public enum Values {
    /** Rows i and j share an edge that weighs the larger magnitude of (i, j) and (j, i). */
    WEIGHTS,
    /** Entry (i, j) is the bytes that i sends to j, as in a profile of an MPI program. */
    BYTES,
    /** Every edge weighs 1, as in a product of the matrix and a vector. */
    IGNORED
  }

  /** Takes a matrix as it is read. */
  public interface Sink {
    /**
     * Hears the size before any entry.
     *
     * @param entries the most that will follow, mirror images included
     * @throws IllegalArgumentException to refuse the size; the file and line are put before its
     *     message
     */
    void size(long rows, double entries);

    /**
     * Takes an entry, with row and column from 0. Off the diagonal of a symmetric, skew-symmetric
     * or Hermitian matrix, its mirror image follows. In a pattern, each magnitude is 1.
     */
    void entry(int row, int column, double magnitude);
  }

  /**
   * Reads a file, and returns its number of rows.
   *
   * @throws IllegalArgumentException if the file is missing or malformed
   */
  public static int read(Path file, Sink sink) {
    try (WordScanner scanner = new WordScanner(file)) {
      return new MatrixMarketParser(scanner).read(sink);
    }
  }
}
