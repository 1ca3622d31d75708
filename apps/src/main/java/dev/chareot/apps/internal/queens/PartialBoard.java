package dev.chareot.apps.internal.queens;

import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.NoCopy;
import dev.chareot.runtime.TypeTag;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/**
 * Queens on the first rows of a board. Each mask has a bit for each column of the next row.
 *
 * @param queens the column of the queen in each row so far
 * @param taken the columns that have a queen
 * @param rising the squares attacked along diagonals that go to higher columns
 * @param falling the squares attacked along the other diagonals
 */
@TypeTag("queens.board")
@NoCopy
record PartialBoard(
    @MemberTag(1) int size,
    @MemberTag(2) int[] queens,
    @MemberTag(3) int taken,
    @MemberTag(4) int rising,
    @MemberTag(5) int falling) {
  static final int MAX_SIZE = Integer.SIZE - 1;

  /**
   * The most rows that may spawn chares. Their number grows about tenfold with each row, so more
   * would only fill the heap.
   */
  static final int MAX_RANKED_ROWS = 6;

  static PartialBoard empty(int size) {
    return new PartialBoard(size, new int[0], 0, 0, 0);
  }

  int rows() {
    return queens.length;
  }

  /**
   * The board's position in lexicographic order of its first columns. A board ranks no later than
   * any that extends it.
   */
  long rank() {
    long rank = 0;
    for (int row = 0; row < MAX_RANKED_ROWS; row++) {
      rank = rank * size + (row < rows() ? queens[row] : 0);
    }
    return rank;
  }

  /** The boards with one more queen, in order of its column. */
  List<PartialBoard> extensions() {
    List<PartialBoard> boards = new ArrayList<>();
    for (int free = free(taken, rising, falling); free != 0; free &= free - 1) {
      int bit = Integer.lowestOneBit(free);
      int[] more = Arrays.copyOf(queens, rows() + 1);
      more[rows()] = Integer.numberOfTrailingZeros(bit);
      boards.add(
          new PartialBoard(size, more, taken | bit, (rising | bit) << 1, (falling | bit) >>> 1));
    }
    return boards;
  }

  long countSolutions() {
    return count(size - rows(), taken, rising, falling);
  }

  /**
   * The first full board that extends this one. The search gives up as soon as {@code wanted}
   * returns false.
   */
  Optional<int[]> firstSolution(BooleanSupplier wanted) {
    int[] columns = Arrays.copyOf(queens, size);
    boolean found = fill(columns, rows(), taken, rising, falling, wanted);
    return found ? Optional.of(columns) : Optional.empty();
  }

  private long count(int rowsLeft, int down, int up, int across) {
    if (rowsLeft == 0) {
      return 1;
    }
    long solutions = 0;
    for (int free = free(down, up, across); free != 0; free &= free - 1) {
      int bit = Integer.lowestOneBit(free);
      solutions += count(rowsLeft - 1, down | bit, (up | bit) << 1, (across | bit) >>> 1);
    }
    return solutions;
  }

  private boolean fill(
      int[] columns, int row, int down, int up, int across, BooleanSupplier wanted) {
    if (row == size) {
      return true;
    }
    for (int free = free(down, up, across); free != 0 && wanted.getAsBoolean(); free &= free - 1) {
      int bit = Integer.lowestOneBit(free);
      columns[row] = Integer.numberOfTrailingZeros(bit);
      if (fill(columns, row + 1, down | bit, (up | bit) << 1, (across | bit) >>> 1, wanted)) {
        return true;
      }
    }
    return false;
  }

  private int free(int down, int up, int across) {
    return ~(down | up | across) & ((1 << size) - 1);
  }
}
