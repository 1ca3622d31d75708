package dev.chareot.apps.internal.pagerank;

import dev.chareot.runtime.Chare;
import dev.chareot.runtime.ChareArray;
import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.Reducers;
import dev.chareot.runtime.TypeTag;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The outgoing links of one block of pages. It is bound to that block's chare, so the ranks reach
 * it without crossing the network.
 */
@TypeTag("pagerank.links-chare")
final class OutLinksChare extends Chare implements OutLinks {
  @MemberTag(1)
  private final List<LinkBlock> blocks;

  @MemberTag(2)
  private final int[] danglingPages;

  OutLinksChare(List<LinkBlock> blocks, int[] danglingPages) {
    this.blocks = blocks;
    this.danglingPages = danglingPages;
  }

  @Override
  public void scatter(int step, double[] ranks) {
    ChareArray<PageBlock> pages = array(PageBlock.class);
    for (LinkBlock block : blocks) {
      PageBlock.RankContribution contribution =
          new PageBlock.RankContribution(index(), block.pages(), block.rankSent(ranks));
      pages.at(block.target()).receive(step, contribution);
      declareLoad(block.from().length);
    }
    double danglingRank = IntStream.of(danglingPages).mapToDouble(page -> ranks[page]).sum();
    PageBlock everyBlock = pages.all();
    contribute(Reducers.EXACT_SUM, danglingRank, total -> everyBlock.danglingRank(step, total));
  }
}
