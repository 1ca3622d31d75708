package dev.chareot.runtime.internal.collectives;

import static java.util.Objects.requireNonNull;

import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.TypeTag;
import dev.chareot.runtime.internal.invocation.Payload;
import dev.chareot.runtime.internal.model.ChareCollection;
import dev.chareot.runtime.internal.model.RootWaitReporter;
import dev.chareot.runtime.internal.model.SavedItems;
import dev.chareot.runtime.internal.model.Snapshottable;
import dev.chareot.runtime.internal.model.WaitList;
import dev.chareot.runtime.internal.transport.Envelope;
import dev.chareot.runtime.internal.transport.Query;
import dev.chareot.runtime.internal.transport.Tree;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Consumer;

/** Completes, on the root worker, the reductions whose result is not for one chare's section. */
public final class ReductionRoot implements Snapshottable, RootWaitReporter {
  private final Tree tree;
  private final CollectiveListener listener;
  private final Map<ChareCollection, Series> series = new LinkedHashMap<>();
  private SectionReductions sectionReductions = new SectionReductions();

  /** The numbered reductions of one collection. */
  @TypeTag("chareot.reduction-series")
  private record Series(
      @MemberTag(1) ContributionCounter counter,
      @MemberTag(2) Map<Integer, PartialReduction> partials) {}

  /** The unfinished reductions, for a checkpoint. */
  @TypeTag("chareot.root-reductions")
  private record Saved(
      @MemberTag(1) Map<ChareCollection, Series> series,
      @MemberTag(2) SectionReductions sectionReductions) {}

  private interface Message extends Envelope<ReductionRoot> {
    @Override
    default Class<ReductionRoot> protocol() {
      return ReductionRoot.class;
    }
  }

  record SectionContribution(SectionReductions.Piece piece) implements Message, Payload {
    @Override
    public void openAt(ReductionRoot root) {
      PartialReduction total = root.sectionReductions.add(piece, root.listener);
      if (total != null) {
        root.complete(total);
      }
    }
  }

  record Withdrawal(ChareCollection collection, int from, long weight) implements Message {
    @Override
    public void openAt(ReductionRoot root) {
      Series reductions = root.seriesOf(collection);
      reductions.counter().withdraw(from, weight);
      root.completeWhatIsReady(reductions);
    }
  }

  private record MissingMembers(Map<ChareCollection, Integer> unfinished)
      implements Query<Reductions, WaitList> {
    @Override
    public Class<Reductions> protocol() {
      return Reductions.class;
    }

    @Override
    public WaitList answerAt(Reductions reductions) {
      return reductions.missingFrom(unfinished);
    }
  }

  private record UnfinishedPieces() implements Query<Reductions, List<UnfinishedReduction>> {
    @Override
    public Class<Reductions> protocol() {
      return Reductions.class;
    }

    @Override
    public List<UnfinishedReduction> answerAt(Reductions reductions) {
      return reductions.unfinishedPieces();
    }
  }

  ReductionRoot(Tree tree, CollectiveListener listener) {
    this.tree = tree;
    this.listener = listener;
  }

  int enrol(ChareCollection collection, long members) {
    return seriesOf(collection).counter().enrol(members);
  }

  void add(ChareCollection collection, int number, PartialReduction partial) {
    Series reductions = seriesOf(collection);
    reductions.counter().add(number, partial.weight());
    reductions.partials().merge(number, partial, (ours, theirs) -> ours.merge(theirs, listener));
    completeWhatIsReady(reductions);
  }

  SectionReductions sectionReductions() {
    return sectionReductions;
  }

  private void completeWhatIsReady(Series reductions) {
    OptionalInt number = reductions.counter().pollComplete();
    while (number.isPresent()) {
      complete(requireNonNull(reductions.partials().remove(number.getAsInt())));
      number = reductions.counter().pollComplete();
    }
  }

  private void complete(PartialReduction total) {
    listener.completeAtRoot(total.trace(), total::sendResult);
  }

  private Series seriesOf(ChareCollection collection) {
    return series.computeIfAbsent(
        collection, first -> new Series(new ContributionCounter(), new HashMap<>()));
  }

  /**
   * Fails the run if a section's members gave different callbacks. It is called when the run can go
   * no further.
   */
  public void requireCallbacksAgree(Runnable done) {
    tree.gather(
        new UnfinishedPieces(),
        answers -> {
          UnfinishedReduction.requireAgreement(answers.stream().flatMap(List::stream).toList());
          done.run();
        });
  }

  /** Names the members that each collection's earliest unfinished reduction waits for. */
  @Override
  public void describeWaits(WaitList waits, Runnable done) {
    Map<ChareCollection, Integer> unfinished = new HashMap<>();
    series.forEach(
        (collection, reductions) ->
            reductions
                .counter()
                .unfinished()
                .ifPresent(number -> unfinished.put(collection, number)));
    tree.gather(
        new MissingMembers(unfinished),
        answers -> {
          answers.forEach(waits::addAll);
          done.run();
        });
  }

  @Override
  public void save(Consumer<Object> shard) {
    shard.accept(new Saved(series, sectionReductions));
  }

  @Override
  public void restore(SavedItems items, Runnable done) {
    Saved saved = items.only(Saved.class);
    series.putAll(saved.series());
    sectionReductions = saved.sectionReductions();
    done.run();
  }
}
