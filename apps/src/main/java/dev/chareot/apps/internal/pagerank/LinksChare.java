package dev.chareot.apps.internal.pagerank;

import dev.chareot.runtime.Chare;
import dev.chareot.runtime.ChareArray;
import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.Reducers;
import dev.chareot.runtime.TypeTag;
import java.util.List;
import java.util.stream.IntStream;

/** The links that leave a run of pages. It is bound to the run, so ranks reach it with no hop. */
@TypeTag("pagerank.links-chare")
final class LinksChare extends Chare implements Links {
  @MemberTag(1)
  private final List<Bundle> bundles;

  @MemberTag(2)
  private final int[] deadEnds;

  LinksChare(List<Bundle> bundles, int[] deadEnds) {
    this.bundles = bundles;
    this.deadEnds = deadEnds;
  }

  @Override
  public void scatter(int step, double[] ranks) {
    ChareArray<Pages> pages = array(Pages.class);
    for (Bundle bundle : bundles) {
      Pages.Inflow inflow = new Pages.Inflow(index(), bundle.pages(), bundle.carry(ranks));
      pages.at(bundle.target()).receive(step, inflow);
      declareLoad(bundle.from().length);
    }
    double stranded = IntStream.of(deadEnds).mapToDouble(page -> ranks[page]).sum();
    Pages everyRun = pages.all();
    contribute(Reducers.EXACT_SUM, stranded, total -> everyRun.spread(step, total));
  }
}
