package dev.chareot.runtime.internal.lifecycle;

import dev.chareot.runtime.Chare;
import dev.chareot.runtime.internal.location.Router;
import dev.chareot.runtime.internal.model.ChareAddress;
import dev.chareot.runtime.internal.model.CollectionLayout;
import dev.chareot.runtime.internal.model.WaitList;
import dev.chareot.runtime.internal.model.WaitReporter;
import dev.chareot.runtime.internal.scheduling.ChareExecutor;
import dev.chareot.runtime.internal.scheduling.Membership;
import dev.chareot.runtime.internal.scheduling.NewCollection;
import dev.chareot.runtime.internal.scheduling.Resident;
import dev.chareot.runtime.internal.transport.Envelope;
import dev.chareot.runtime.internal.transport.Sender;
import dev.chareot.runtime.internal.transport.Tree;
import java.util.ArrayDeque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;

/** Adds and removes the members of collections on one worker. */
public final class ChareLifecycle implements WaitReporter {
  private final Sender sender;
  private final Router router;
  private final ChareExecutor executor;
  private final List<Membership> memberships;
  private final ReplicatedChares replicas;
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

  /**
   * Creates one worker's lifecycle protocol. Every worker must list its memberships in the same
   * order, because an {@link Insertion} refers to them by position.
   */
  public ChareLifecycle(
      Sender sender,
      Router router,
      ChareExecutor executor,
      List<Membership> memberships,
      ReplicatedChares replicas,
      LifecycleListener listener) {
    this.sender = sender;
    this.router = router;
    this.executor = executor;
    this.memberships = memberships;
    this.replicas = replicas;
    this.listener = listener;
  }

  /** Adds a new chare to every membership that counts it. It is called on the root. */
  void enrol(Resident resident) {
    for (Membership membership : memberships) {
      if (membership.counts(resident)) {
        membership.enrol(resident);
      }
    }
  }

  /** Adds a restored chare to every membership that counts it. It is called on the root. */
  void readmit(Resident resident) {
    for (Membership membership : memberships) {
      if (membership.counts(resident)) {
        membership.readmit(resident);
      }
    }
  }

  /** Starts this worker's part of some new collections. */
  void create(List<NewCollection> collections) {
    collections.forEach(each -> each.residents().forEach(this::start));
    collections.forEach(each -> router.collectionCreated(each.collection()));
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
    newcomer.incarnate(router.nextIncarnation());
    start(newcomer);
    insertion.confirm();
  }

  private void start(Resident resident) {
    register(resident);
    executor.schedule(resident);
  }

  /** Counts a new chare and makes it reachable at its home. The caller must schedule its start. */
  public void register(Resident resident) {
    created++;
    router.created(resident);
  }

  /** Installs a chare from a checkpoint on this worker. */
  void install(Resident resident) {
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

  void restoreCreated(long count) {
    created = count;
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

  Sender sender() {
    return sender;
  }

  ReplicatedChares replicas() {
    return replicas;
  }

  LifecycleListener listener() {
    return listener;
  }
}
