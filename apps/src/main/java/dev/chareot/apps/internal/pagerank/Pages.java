package dev.chareot.apps.internal.pagerank;

import dev.chareot.runtime.Callback;
import dev.chareot.runtime.NoCopy;
import java.util.List;

/** The entry methods of a run of pages. */
interface Pages {
  /** The rank that one run sends to some pages of another. */
  @NoCopy
  record Inflow(int sender, int[] pages, double[] amounts) {}

  /** Takes rank that came along links. */
  void receive(int step, Inflow inflow);

  /** Takes the rank of all the pages with no links, which every page shares. */
  void spread(int step, double stranded);

  /** Joins a reduction to the sum of all ranks. */
  void reportTotal(Callback<Double> total);

  /** Joins a reduction to the sum of the last step's changes. */
  void reportChange(Callback<Double> total);

  /** Joins a reduction to the best pages. */
  void reportTop(int count, Callback<List<RankedPage>> best);
}
