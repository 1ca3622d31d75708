package dev.chareot.apps.internal.pagerank;

import dev.chareot.runtime.Callback;
import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.NoCopy;
import dev.chareot.runtime.TypeTag;
import java.util.List;

/** The entry methods of a run of pages. */
@TypeTag("pagerank.pages")
interface Pages {
  /** The rank that one run sends to some pages of another. */
  @TypeTag("pagerank.inflow")
  @NoCopy
  record Inflow(
      @MemberTag(1) int sender, @MemberTag(2) int[] pages, @MemberTag(3) double[] amounts) {}

  /** Takes rank that came along links. */
  @MemberTag(1)
  void receive(int step, Inflow inflow);

  /** Takes the rank of all the pages with no links, which every page shares. */
  @MemberTag(2)
  void spread(int step, double stranded);

  /** Joins a reduction to the sum of all ranks. */
  @MemberTag(3)
  void reportTotal(Callback<Double> total);

  /** Joins a reduction to the sum of the last step's changes. */
  @MemberTag(4)
  void reportChange(Callback<Double> total);

  /** Joins a reduction to the best pages. */
  @MemberTag(5)
  void reportTop(int count, Callback<List<RankedPage>> best);
}
