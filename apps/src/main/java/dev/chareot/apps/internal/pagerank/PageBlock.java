package dev.chareot.apps.internal.pagerank;

import dev.chareot.runtime.Callback;
import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.NoCopy;
import dev.chareot.runtime.TypeTag;
import java.util.List;

/** The entry methods of a block of consecutive pages. */
@TypeTag("pagerank.pages")
interface PageBlock {
  /** The rank that one block sends to some pages of another. */
  @TypeTag("pagerank.inflow")
  @NoCopy
  record RankContribution(
      @MemberTag(1) int sender, @MemberTag(2) int[] pages, @MemberTag(3) double[] amounts) {}

  /** Receives rank that came along links. */
  @MemberTag(1)
  void receive(int step, RankContribution contribution);

  /**
   * Receives the total rank of the dangling pages, which have no links. It is shared equally among
   * all pages.
   */
  @MemberTag(2)
  void danglingRank(int step, double danglingRank);

  /** Contributes to the sum of all ranks. */
  @MemberTag(3)
  void reportTotal(Callback<Double> total);

  /** Contributes to the sum of the last step's changes. */
  @MemberTag(4)
  void reportChange(Callback<Double> total);

  /** Contributes to the list of the highest-ranked pages. */
  @MemberTag(5)
  void reportTop(int count, Callback<List<RankedPage>> best);
}
