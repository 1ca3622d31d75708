package dev.chareot.apps.internal.pagerank;

import dev.chareot.runtime.Callback;
import dev.chareot.runtime.Chare;
import dev.chareot.runtime.Gather;
import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.ReadOnly;
import dev.chareot.runtime.Reducers;
import dev.chareot.runtime.TypeTag;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** The ranks of a run of pages. */
@TypeTag("pagerank.pages-chare")
final class PagesChare extends Chare implements Pages {
  /** The random walk over the whole graph. */
  record Walk(int pages, double damping, int steps) {}

  @MemberTag(1)
  private final ReadOnly<Walk> walk;

  @MemberTag(2)
  private final int firstPage;

  @MemberTag(3)
  private final Gather<Inflow> inflows;

  @MemberTag(4)
  private final Gather<Double> strandedRank = gather(1, this::update);

  @MemberTag(5)
  private final double[] arrived;

  @MemberTag(6)
  private double[] ranks;

  @MemberTag(7)
  private double change;

  PagesChare(ReadOnly<Walk> walk, int firstPage, int size, int senders) {
    this.walk = walk;
    this.firstPage = firstPage;
    this.inflows = gather(senders, this::collect);
    this.arrived = new double[size];
    this.ranks = new double[size];
    Arrays.fill(ranks, 1.0 / walk.get().pages());
  }

  @Override
  protected void onCreate() {
    onResume();
  }

  @Override
  protected void onResume() {
    if (currentStep() < walk.get().steps()) {
      array(Links.class).at(index()).scatter(currentStep(), ranks);
      inflows.expect(currentStep());
    }
  }

  @Override
  public void receive(int step, Inflow inflow) {
    inflows.add(step, inflow);
  }

  @Override
  public void spread(int step, double stranded) {
    strandedRank.add(step, stranded);
  }

  @Override
  public void reportTotal(Callback<Double> total) {
    contribute(Reducers.EXACT_SUM, Arrays.stream(ranks).sum(), total);
  }

  @Override
  public void reportChange(Callback<Double> total) {
    contribute(Reducers.EXACT_SUM, change, total);
  }

  @Override
  public void reportTop(int count, Callback<List<RankedPage>> best) {
    List<RankedPage> own =
        IntStream.range(0, ranks.length)
            .mapToObj(page -> new RankedPage(firstPage + page + 1, ranks[page]))
            .toList();
    contribute(new Best(count), own, best);
  }

  /** Adds in order of sender, so that no bit of a rank depends on the order of messages. */
  @MemberTag(9)
  private void collect(int step, List<Inflow> received) {
    Arrays.fill(arrived, 0);
    for (Inflow inflow :
        received.stream().sorted(Comparator.comparingInt(Inflow::sender)).toList()) {
      for (int slot = 0; slot < inflow.pages().length; slot++) {
        arrived[inflow.pages()[slot]] += inflow.amounts()[slot];
      }
    }
    strandedRank.expect(step);
  }

  @MemberTag(8)
  @SuppressWarnings("UnusedVariable") // A gather's handler always takes the step.
  private void update(int step, List<Double> stranded) {
    double everywhere =
        (1 - walk.get().damping() + walk.get().damping() * stranded.get(0)) / walk.get().pages();
    double[] next = new double[ranks.length];
    change = 0;
    for (int page = 0; page < next.length; page++) {
      next[page] = everywhere + walk.get().damping() * arrived[page];
      change += Math.abs(next[page] - ranks[page]);
    }
    ranks = next;
    declareLoad(ranks.length);
    sync();
  }
}
