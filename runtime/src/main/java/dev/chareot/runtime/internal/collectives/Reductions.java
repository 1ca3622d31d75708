package dev.chareot.runtime.internal.collectives;

import dev.chareot.runtime.Callback;
import dev.chareot.runtime.Reducer;
import dev.chareot.runtime.internal.invocation.CallScope;
import dev.chareot.runtime.internal.invocation.Payload;
import dev.chareot.runtime.internal.invocation.ProxyTarget;
import dev.chareot.runtime.internal.invocation.ReductionCallback;
import dev.chareot.runtime.internal.invocation.SectionHandle;
import dev.chareot.runtime.internal.location.LocationDirectory;
import dev.chareot.runtime.internal.location.ResidentListener;
import dev.chareot.runtime.internal.location.Router;
import dev.chareot.runtime.internal.model.ChareCollection;
import dev.chareot.runtime.internal.model.HeldContributions;
import dev.chareot.runtime.internal.model.WaitList;
import dev.chareot.runtime.internal.model.WaitReporter;
import dev.chareot.runtime.internal.scheduling.Membership;
import dev.chareot.runtime.internal.scheduling.Resident;
import dev.chareot.runtime.internal.transport.Envelope;
import dev.chareot.runtime.internal.transport.Sender;
import dev.chareot.runtime.internal.transport.Tree;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Combines the contributions made on one worker, and sends them on.
 *
 * <p>A partial result leaves as soon as every local member is in it. Chares move, so that count is
 * only a guess: what is left goes when the worker is idle, or has been busy for long. On the way up
 * the tree a {@link Convergecast} combines the pieces. The root adds up weights, so it does not
 * mind how many pieces it gets.
 */
public final class Reductions
    implements Membership, WaitReporter, ResidentListener, HeldContributions {
  private final Sender sender;
  private final Tree tree;
  private final Router router;
  private final CallScope scope;
  private final CollectiveListener listener;
  private final ReductionRoot root;
  private final WeightSplitter weights;
  private final Map<Key, Open> open = new LinkedHashMap<>();
  private final Map<ChareCollection, Convergecast<PartialReduction>> series = new LinkedHashMap<>();

  /**
   * The open reduction that was last added to. It is cached because the next contribution nearly
   * always goes to the same one.
   */
  private @Nullable Open latest;

  /**
   * Names a reduction.
   *
   * @param scope a collection or a section
   */
  private record Key(Object scope, int number) {}

  private record Open(
      Key key, PartialReduction partial, ReductionCallback<?> callback, int localMembers) {}

  /** Takes pieces of a collection's reductions one step up the tree. */
  private record Upward(ChareCollection collection, Convergecast.Report<PartialReduction> report)
      implements Envelope<Reductions>, Payload {
    @Override
    public Class<Reductions> protocol() {
      return Reductions.class;
    }

    @Override
    public void openAt(Reductions parent) {
      if (parent.tree.isRoot()) {
        report
            .pieces()
            .forEach(piece -> parent.root.add(collection, piece.number(), piece.value()));
      } else {
        parent.seriesOf(collection).receive(report);
      }
    }
  }

  public Reductions(
      Sender sender,
      Tree tree,
      Router router,
      CallScope scope,
      CollectiveListener listener,
      int firstStep) {
    this.sender = sender;
    this.tree = tree;
    this.router = router;
    this.scope = scope;
    this.listener = listener;
    this.root = new ReductionRoot(tree, listener);
    this.weights = new WeightSplitter(ContributionWeight.REDUCTIONS, sender.self(), firstStep);
  }

  /** Returns the half of the protocol that only the root worker uses. */
  public ReductionRoot root() {
    return root;
  }

  public <T> void contribute(Resident member, Reducer<T> reducer, T value, Callback<T> callback) {
    if (member.collection().holdsSingles()) {
      throw new IllegalStateException("a single chare has no collection to reduce over");
    }
    Key key = new Key(member.collection(), member.nextReduction());
    member.nextReduction(key.number() + 1);
    seriesOf(member.collection()).advance(key.number());
    add(key, reducer, value, ContributionWeight.REDUCTIONS.of(member), callback);
  }

  public <T> void contribute(
      Resident member,
      SectionHandle<?> section,
      int tag,
      Reducer<T> reducer,
      T value,
      Callback<T> callback) {
    if (!member.collection().equals(section.members().collection())
        || !scope.interceptor().admits(section, member.address())) {
      throw new IllegalStateException(member + " is not in this " + section);
    }
    add(new Key(section, tag), reducer, value, ContributionWeight.WHOLE, callback);
  }

  private <T> void add(Key key, Reducer<T> reducer, T given, long weight, Callback<T> callback) {
    // A reducer may keep part of a value, as concat() does, and the contributor may change that.
    T value =
        given instanceof Long || given instanceof Double || ArraySumReducers.isOne(reducer)
            ? given
            : scope.copier().copy(given);
    Open entry = latest != null && latest.key().equals(key) ? latest : open.get(key);
    if (entry == null) {
      ReductionCallback<T> named = new ReductionCallback<>(callback);
      PartialReduction first =
          new PartialReduction(
              scope.interceptor().inTransit(reducer), value, weight, named.resolved());
      entry = new Open(key, first, named, localMembers(key.scope()));
      open.put(key, entry);
    } else {
      entry.callback().requireSame(callback);
      entry.partial().add(reducer, value, weight);
    }
    latest = entry;
    entry.partial().addTrace(listener.contributing(), listener);
    if (entry.partial().count() >= entry.localMembers()) {
      open.remove(key);
      latest = null;
      send(key, entry.partial());
    }
  }

  private int localMembers(Object members) {
    if (!(members instanceof SectionHandle<?> section)) {
      return router.directory((ChareCollection) members).residentCount();
    }
    LocationDirectory directory = router.directory(section.members().collection());
    int count = 0;
    for (int i = 0; i < section.size(); i++) {
      count += directory.hasResident(section.members().get(i)) ? 1 : 0;
    }
    return count;
  }

  private void send(Key key, PartialReduction partial) {
    partial.prepareToLeave(scope.interceptor());
    if (!(key.scope() instanceof SectionHandle<?> section)) {
      Convergecast<PartialReduction> upward = seriesOf((ChareCollection) key.scope());
      upward.add(key.number(), partial);
      upward.flush();
      return;
    }
    SectionReductions.Piece piece = new SectionReductions.Piece(section, key.number(), partial);
    ProxyTarget.One receiver = partial.receiver();
    if (receiver == null) {
      tree.sendToRoot(new ReductionRoot.SectionContribution(piece));
    } else {
      sender.send(sender.self(), new SectionPieceMessage(receiver, sender.self(), piece));
    }
  }

  /** Hands on every partial result, complete or not. */
  public void flush() {
    if (!open.isEmpty()) {
      open.forEach((key, entry) -> send(key, entry.partial()));
      open.clear();
      latest = null;
    }
    series.values().forEach(Convergecast::flush);
  }

  private Convergecast<PartialReduction> seriesOf(ChareCollection collection) {
    Convergecast<PartialReduction> known = series.get(collection);
    if (known == null) {
      known =
          new Convergecast<>(
              sender,
              collection.roster(),
              (ours, theirs) -> ours.merge(theirs, listener),
              report -> new Upward(collection, report));
      series.put(collection, known);
    }
    return known;
  }

  @Override
  public void added(Resident chare) {
    seriesOf(chare.collection()).enter(chare.nextReduction());
  }

  @Override
  public void removed(Resident chare) {
    seriesOf(chare.collection()).leave(chare.nextReduction());
  }

  @Override
  public void collectionCreated(ChareCollection collection) {
    seriesOf(collection).start();
  }

  @Override
  public boolean holdsContributions() {
    return series.values().stream().anyMatch(Convergecast::holdsPieces);
  }

  @Override
  public void releaseContributions() {
    series.values().forEach(Convergecast::flushAll);
  }

  /**
   * Adds a piece of a section's reduction at the chare that gets the result, and sends the result
   * if that completes it.
   */
  void addAtReceiver(Resident receiver, SectionReductions.Piece piece) {
    PartialReduction total = CollectiveState.of(receiver).sectionReductions.add(piece, listener);
    if (total != null) {
      listener.completeAt(receiver, piece.section(), total.trace(), total::sendResult);
    }
  }

  @Override
  public boolean counts(Resident chare) {
    return !chare.collection().holdsSingles();
  }

  @Override
  public int enrol(ChareCollection collection, long chares) {
    return root.enrol(collection, chares);
  }

  @Override
  public void begin(Resident newcomer, int start) {
    newcomer.nextReduction(start);
  }

  /** Does nothing, because every member of a collection counts. */
  @Override
  public void confirm(int start, long enrolled, long counted) {}

  @Override
  public boolean inherit(Resident inserter, Resident newcomer) {
    if (!inserter.collection().equals(newcomer.collection())) {
      return false;
    }
    newcomer.nextReduction(inserter.nextReduction());
    weights.split(inserter, newcomer);
    return true;
  }

  /** Takes a deleted chare out of the reductions that it has not contributed to. */
  @Override
  public void withdraw(Resident deleted) {
    CollectiveState state = CollectiveState.ifAny(deleted);
    if (state != null) {
      state.requireSettled(deleted);
    }
    if (counts(deleted)) {
      long weight = ContributionWeight.REDUCTIONS.of(deleted);
      tree.sendToRoot(
          new ReductionRoot.Withdrawal(deleted.collection(), deleted.nextReduction(), weight));
    }
  }

  @Override
  public void describeWaits(WaitList waits) {
    forEachUnfinished(sections -> sections.describeWaits(waits));
  }

  /**
   * The members on this worker that have yet to contribute to the numbered reduction of their
   * collection.
   */
  WaitList missingFrom(Map<ChareCollection, Integer> reductions) {
    WaitList waits = new WaitList();
    router.forEachResident(
        resident -> {
          Integer reduction = reductions.get(resident.collection());
          if (reduction != null && resident.nextReduction() <= reduction) {
            waits.add(
                "reduction " + (reduction + 1) + " over " + resident.collection() + " waits for",
                resident::toString);
          }
        });
    return waits;
  }

  /** The pieces of sections' reductions that wait on this worker for other pieces. */
  List<UnfinishedReduction> unfinishedPieces() {
    List<UnfinishedReduction> found = new ArrayList<>();
    forEachUnfinished(sections -> sections.addUnfinishedTo(found));
    return found;
  }

  private void forEachUnfinished(Consumer<SectionReductions> visitor) {
    visitor.accept(root.sectionReductions());
    router.forEachResident(
        resident -> {
          CollectiveState state = CollectiveState.ifAny(resident);
          if (state != null) {
            visitor.accept(state.sectionReductions);
          }
        });
  }
}
