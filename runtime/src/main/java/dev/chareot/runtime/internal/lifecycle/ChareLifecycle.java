package dev.chareot.runtime.internal.lifecycle;

import dev.chareot.runtime.Chare;
import dev.chareot.runtime.internal.location.Router;
import dev.chareot.runtime.internal.model.AbortException;
import dev.chareot.runtime.internal.model.ChareAddress;
import dev.chareot.runtime.internal.model.CollectionLayout;
import dev.chareot.runtime.internal.model.SavedItems;
import dev.chareot.runtime.internal.model.SerialNumbers;
import dev.chareot.runtime.internal.model.Snapshottable;
import dev.chareot.runtime.internal.model.WaitList;
import dev.chareot.runtime.internal.model.WaitReporter;
import dev.chareot.runtime.internal.scheduling.ChareExecutor;
import dev.chareot.runtime.internal.scheduling.Membership;
import dev.chareot.runtime.internal.scheduling.Resident;
import dev.chareot.runtime.internal.transport.Envelope;
import dev.chareot.runtime.internal.transport.Query;
import dev.chareot.runtime.internal.transport.Sender;
import dev.chareot.runtime.internal.transport.Tree;
import java.util.ArrayDeque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.function.Consumer;

/** Adds and removes the members of collections on one worker. */
public final class ChareLifecycle implements WaitReporter, Snapshottable {
  private final Sender sender;
  private final Router router;
  private final ChareExecutor executor;
  private final List<Membership> memberships;
  private final Tree tree;
  private final SerialNumbers serials;
  private final LifecycleListener listener;
  private final Map<ChareAddress, Queue<Insertion>> waiting = new LinkedHashMap<>();
  private long created;

  /** Tells a deleted chare's home that its address is free. */
  private record AddressFreed(ChareAddress address) implements Envelope<ChareLifecycle> {
    @Override
    public Class<ChareLifecycle> protocol() {
      return ChareLifecycle.class;
    }

    @Override
    public void openAt(ChareLifecycle home) {
      home.vacate(address);
    }
  }

  private record ContinueFrom(SavedCounters counters) implements Query<ChareLifecycle, Boolean> {
    @Override
    public Class<ChareLifecycle> protocol() {
      return ChareLifecycle.class;
    }

    @Override
    public Boolean answerAt(ChareLifecycle worker) {
      worker.serials.startAt(counters.serialBound());
      worker.router.restoreIncarnation(counters.incarnation());
      worker.created = worker.tree.isRoot() ? counters.created() : 0;
      return true;
    }
  }

  /**
   * Creates one worker's lifecycle protocol. Every worker must list its memberships in the same
   * order, because an {@link Insertion} refers to them by position.
   */
  public ChareLifecycle(
      Sender sender,
      Tree tree,
      Router router,
      ChareExecutor executor,
      List<Membership> memberships,
      SerialNumbers serials,
      LifecycleListener listener) {
    this.sender = sender;
    this.router = router;
    this.executor = executor;
    this.memberships = memberships;
    this.tree = tree;
    this.serials = serials;
    this.listener = listener;
  }

  /**
   * Inserts a chare that code on this worker has made, by sending it to the root or to its home.
   */
  public void insert(ChareAddress address, Chare chare) {
    Insertion insertion = new Insertion(Resident.adopt(address, chare), null);
    Resident inserter = executor.running();
    sender.send(
        inserter == null ? Tree.ROOT : insertion.inheritFrom(inserter, memberships), insertion);
  }

  void receive(Insertion insertion) {
    Resident newcomer = insertion.newcomer();
    if (router.directory(newcomer.collection()).deferUntilCreated(insertion)) {
      return;
    }
    if (insertion.needsRoot()) {
      insertion.enrol(memberships);
      sender.send(newcomer.address().homeWorker(), insertion);
    } else {
      insertAtHome(insertion);
    }
  }

  private void insertAtHome(Insertion insertion) {
    Resident newcomer = insertion.newcomer();
    ChareAddress address = newcomer.address();
    if (router.directory(address.collection()).isTaken(address)) {
      waiting.computeIfAbsent(address, taken -> new ArrayDeque<>()).add(insertion);
      return;
    }
    // A JVM may have come or gone since the program made the chare.
    newcomer.processor(address.homeProcessor());
    newcomer.incarnate(router.nextIncarnation());
    start(newcomer);
    insertion.confirm();
  }

  void start(Resident resident) {
    register(resident);
    executor.schedule(resident);
  }

  /** Counts a new chare and makes it reachable at its home. The caller must schedule its start. */
  public void register(Resident resident) {
    created++;
    router.created(resident);
  }

  /** Installs a chare from a checkpoint, or from the worker of an earlier roster. */
  public void install(Resident resident) {
    if (resident.collection().layout() instanceof CollectionLayout.Fixed group) {
      group.members().set(resident.denseIndex(), resident.chare());
    }
    listener.restored(resident);
    router.created(resident);
    executor.schedule(resident);
  }

  public void delete(Resident resident) {
    memberships.forEach(membership -> membership.withdraw(resident));
    router.deleted(resident);
    listener.deleted(resident);
    ChareAddress address = resident.address();
    int home = address.homeWorker();
    if (home == sender.self()) {
      vacate(address);
    } else {
      sender.send(home, new AddressFreed(address));
    }
  }

  private void vacate(ChareAddress address) {
    router.vacated(address);
    Queue<Insertion> next = waiting.isEmpty() ? null : waiting.remove(address);
    if (next != null) {
      next.forEach(this::insertAtHome);
    }
  }

  /** How many chares have been created on this worker. */
  public long created() {
    return created;
  }

  @Override
  public void save(Consumer<Object> shard) {
    if (holdsInsertions()) {
      throw new AbortException("an insertion waits for a place that is taken");
    }
    shard.accept(new SavedCounters(created, router.latestIncarnation(), serials.bound()));
  }

  @Override
  public void restore(SavedItems items, Runnable done) {
    SavedCounters sum =
        items.all(SavedCounters.class).stream()
            .reduce(new SavedCounters(0, 0, 0), SavedCounters::plus);
    tree.gather(new ContinueFrom(sum), answers -> done.run());
  }

  /** Whether an insertion waits for a place that is taken. */
  public boolean holdsInsertions() {
    return !waiting.isEmpty();
  }

  @Override
  public void describeWaits(WaitList waits) {
    for (ChareAddress address : waiting.keySet()) {
      waits.add("insertions wait for places that are taken", address::toString);
    }
  }
}
