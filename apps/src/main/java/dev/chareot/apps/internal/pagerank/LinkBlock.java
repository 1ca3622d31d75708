package dev.chareot.apps.internal.pagerank;

import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.TypeTag;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The links from one block of pages to another: a block of the sparse transition matrix. Pages are
 * numbered from the start of their own block.
 *
 * @param pages the distinct pages that the links lead to
 * @param from each link's source
 * @param slots where each link's target is in {@code pages}
 * @param fractions the share of its source's rank that each link carries
 */
@TypeTag("pagerank.link-bundle")
record LinkBlock(
    @MemberTag(1) int target,
    @MemberTag(2) int[] pages,
    @MemberTag(3) int[] from,
    @MemberTag(4) int[] slots,
    @MemberTag(5) double[] fractions) {
  /** Builds a block from links whose targets are in ascending order. */
  static LinkBlock of(int target, int[] from, int[] to, double[] fractions) {
    int[] pages = IntStream.of(to).distinct().toArray();
    int[] slots = IntStream.of(to).map(page -> Arrays.binarySearch(pages, page)).toArray();
    return new LinkBlock(target, pages, from, slots, fractions);
  }

  /** The rank that the links carry to each of {@link #pages}: a sparse matrix-vector product. */
  double[] rankSent(double[] ranks) {
    double[] amounts = new double[pages.length];
    for (int link = 0; link < from.length; link++) {
      amounts[slots[link]] += fractions[link] * ranks[from[link]];
    }
    return amounts;
  }
}
