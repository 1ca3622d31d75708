package dev.chareot.runtime.internal.collectives;

import static java.util.Objects.requireNonNull;

import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.TypeTag;
import dev.chareot.runtime.internal.naming.ChareCollection;
import dev.chareot.runtime.internal.quiescence.Waits;
import dev.chareot.runtime.internal.worker.Resident;
import dev.chareot.runtime.internal.worker.Worker;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;

/** Completes, on the root worker, the reductions whose result is not for one chare's section. */
public final class ReductionRoot {
  private final Worker root;
  private final Map<ChareCollection, Series> series = new LinkedHashMap<>();
  private SectionTotals sectionTotals = new SectionTotals();

  @TypeTag("chareot.reduction-series")
  private record Series(
      @MemberTag(1) Membership membership, @MemberTag(2) Map<Integer, Partial> partials) {}

  /** The unfinished reductions, for a checkpoint. */
  @TypeTag("chareot.root-reductions")
  public static final class Saved {
    @MemberTag(1)
    private final Map<ChareCollection, Series> series;

    @MemberTag(2)
    private final SectionTotals sectionTotals;

    private Saved(ReductionRoot live) {
      this.series = live.series;
      this.sectionTotals = live.sectionTotals;
    }
  }

  public ReductionRoot(Worker root) {
    this.root = root;
  }

  /** The live state, to be serialized at once. */
  public Saved save() {
    return new Saved(this);
  }

  public void restore(Saved saved) {
    series.putAll(saved.series);
    sectionTotals = saved.sectionTotals;
  }

  public void enrol(Resident member) {
    member.nextReduction(seriesOf(member.collection()).membership().enrol());
  }

  void withdraw(ChareCollection collection, int from, long share) {
    Series reductions = seriesOf(collection);
    reductions.membership().withdraw(from, share);
    completeWhatIsReady(reductions);
  }

  void add(ChareCollection collection, int number, Partial partial) {
    Series reductions = seriesOf(collection);
    reductions.membership().add(number, partial.shares());
    reductions.partials().merge(number, partial, Partial::merge);
    completeWhatIsReady(reductions);
  }

  void add(SectionTotals.Piece piece) {
    Partial total = sectionTotals.add(piece);
    if (total != null) {
      root.metering().countReduction(total.complete(root, null));
    }
  }

  private void completeWhatIsReady(Series reductions) {
    OptionalInt number = reductions.membership().pollComplete();
    while (number.isPresent()) {
      Partial total = requireNonNull(reductions.partials().remove(number.getAsInt()));
      root.metering().countReduction(total.complete(root, null));
      number = reductions.membership().pollComplete();
    }
  }

  private Series seriesOf(ChareCollection collection) {
    return series.computeIfAbsent(
        collection, first -> new Series(new Membership(), new HashMap<>()));
  }

  /** The earliest unfinished reduction of each collection that has one. */
  public Map<ChareCollection, Integer> unfinished() {
    Map<ChareCollection, Integer> numbers = new HashMap<>();
    series.forEach(
        (collection, reductions) ->
            reductions.membership().unfinished().ifPresent(n -> numbers.put(collection, n)));
    return numbers;
  }

  public void addUnfinishedTo(List<UnfinishedReduction> found) {
    sectionTotals.addUnfinishedTo(found);
  }

  public void describeWaits(Waits waits) {
    sectionTotals.describeWaits(waits);
  }
}
