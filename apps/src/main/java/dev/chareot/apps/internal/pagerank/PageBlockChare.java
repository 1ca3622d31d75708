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

/** Holds and updates the ranks of a block of consecutive pages. */
@TypeTag("pagerank.pages-chare")
final class PageBlockChare extends Chare implements PageBlock {
  /** The constants of the power iteration, which every block shares. */
  record IterationSettings(int pages, double damping, int steps) {}

  @MemberTag(1)
  private final ReadOnly<IterationSettings> settings;

  @MemberTag(2)
  private final int firstPage;

  @MemberTag(3)
  private final Gather<RankContribution> contributions;

  @MemberTag(4)
  private final Gather<Double> danglingTotal = gather(1, this::update);

  @MemberTag(5)
  private final double[] arrived;

  @MemberTag(6)
  private double[] ranks;

  @MemberTag(7)
  private double change;

  PageBlockChare(ReadOnly<IterationSettings> settings, int firstPage, int size, int senders) {
    this.settings = settings;
    this.firstPage = firstPage;
    this.contributions = gather(senders, this::collect);
    this.arrived = new double[size];
    this.ranks = new double[size];
    Arrays.fill(ranks, 1.0 / settings.get().pages());
  }

  @Override
  protected void onCreate() {
    onResume();
  }

  @Override
  protected void onResume() {
    if (currentStep() < settings.get().steps()) {
      array(OutLinks.class).at(index()).scatter(currentStep(), ranks);
      contributions.expect(currentStep());
    }
  }

  @Override
  public void receive(int step, RankContribution contribution) {
    contributions.add(step, contribution);
  }

  @Override
  public void danglingRank(int step, double danglingRank) {
    danglingTotal.add(step, danglingRank);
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
    contribute(new TopPagesReducer(count), own, best);
  }

  /**
   * Adds up the incoming rank in order of sender, so that no bit of a rank depends on the order of
   * messages.
   */
  @MemberTag(9)
  private void collect(int step, List<RankContribution> received) {
    Arrays.fill(arrived, 0);
    for (RankContribution contribution :
        received.stream().sorted(Comparator.comparingInt(RankContribution::sender)).toList()) {
      for (int slot = 0; slot < contribution.pages().length; slot++) {
        arrived[contribution.pages()[slot]] += contribution.amounts()[slot];
      }
    }
    danglingTotal.expect(step);
  }

  @MemberTag(8)
  @SuppressWarnings("UnusedVariable") // A gather's handler always takes the step.
  private void update(int step, List<Double> danglingRank) {
    double everywhere =
        (1 - settings.get().damping() + settings.get().damping() * danglingRank.get(0))
            / settings.get().pages();
    double[] next = new double[ranks.length];
    change = 0;
    for (int page = 0; page < next.length; page++) {
      next[page] = everywhere + settings.get().damping() * arrived[page];
      change += Math.abs(next[page] - ranks[page]);
    }
    ranks = next;
    declareLoad(ranks.length);
    sync();
  }
}
