package dev.chareot.apps.internal.pagerank;

import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.TypeTag;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The links from one run of pages to another. Pages are counted from the first of their run.
 *
 * @param pages the distinct pages that the links lead to
 * @param from each link's source
 * @param slots where each link's target is in {@code pages}
 * @param fractions the share of its source's rank that each link carries
 */
@TypeTag("pagerank.link-bundle")
record Bundle(
    @MemberTag(1) int target,
    @MemberTag(2) int[] pages,
    @MemberTag(3) int[] from,
    @MemberTag(4) int[] slots,
    @MemberTag(5) double[] fractions) {
  /** Bundles links whose targets are in ascending order. */
  static Bundle of(int target, int[] from, int[] to, double[] fractions) {
    int[] pages = IntStream.of(to).distinct().toArray();
    int[] slots = IntStream.of(to).map(page -> Arrays.binarySearch(pages, page)).toArray();
    return new Bundle(target, pages, from, slots, fractions);
  }

  /** The rank that flows to each of the pages. */
  double[] carry(double[] ranks) {
    double[] amounts = new double[pages.length];
    for (int link = 0; link < from.length; link++) {
      amounts[slots[link]] += fractions[link] * ranks[from[link]];
    }
    return amounts;
  }
}
