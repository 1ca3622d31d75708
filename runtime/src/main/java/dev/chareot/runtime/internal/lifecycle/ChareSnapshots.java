package dev.chareot.runtime.internal.lifecycle;

import dev.chareot.runtime.internal.location.Router;
import dev.chareot.runtime.internal.model.AbortException;
import dev.chareot.runtime.internal.model.ChareAddress;
import dev.chareot.runtime.internal.model.ChareCollection;
import dev.chareot.runtime.internal.model.ChareLocation;
import dev.chareot.runtime.internal.model.CollectionRegistry;
import dev.chareot.runtime.internal.model.Roster;
import dev.chareot.runtime.internal.model.SavedItems;
import dev.chareot.runtime.internal.model.SavedRunSize;
import dev.chareot.runtime.internal.model.SerialNumbers;
import dev.chareot.runtime.internal.model.Snapshottable;
import dev.chareot.runtime.internal.scheduling.NewCollection;
import dev.chareot.runtime.internal.scheduling.Resident;
import dev.chareot.runtime.internal.transport.Query;
import dev.chareot.runtime.internal.transport.Tree;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Saves one worker's chares in a checkpoint, and distributes a checkpoint's chares among the
 * workers.
 */
public final class ChareSnapshots implements Snapshottable {
  private final Tree tree;
  private final Router router;
  private final ChareLifecycle lifecycle;
  private final SerialNumbers serials;
  private final CollectionRegistry registry;
  private final int firstStep;

  /** The location of a chare that is restored away from its home, which the home must know. */
  private record HomeRecord(ChareAddress address, ChareLocation location) {}

  /**
   * Gives a worker its chares.
   *
   * @param collections how many the program had made
   */
  private record Installation(
      List<Resident> residents,
      List<HomeRecord> homeRecords,
      SavedCounters counters,
      int collections)
      implements Query<ChareSnapshots, Boolean> {
    @Override
    public Class<ChareSnapshots> protocol() {
      return ChareSnapshots.class;
    }

    @Override
    public Boolean answerAt(ChareSnapshots snapshots) {
      snapshots.install(this);
      return true;
    }
  }

  public ChareSnapshots(
      Tree tree,
      Router router,
      ChareLifecycle lifecycle,
      SerialNumbers serials,
      CollectionRegistry registry,
      int firstStep) {
    this.tree = tree;
    this.router = router;
    this.lifecycle = lifecycle;
    this.serials = serials;
    this.registry = registry;
    this.firstStep = firstStep;
  }

  @Override
  public void save(Consumer<Object> shard) {
    if (lifecycle.holdsInsertions()) {
      throw new AbortException("an insertion waits for a place that is taken");
    }
    shard.accept(
        new SavedCounters(lifecycle.created(), router.latestIncarnation(), serials.bound()));
    router.forEachResident(
        resident ->
            shard.accept(new SavedChare(resident.address(), resident.chare(), resident.state())));
  }

  /**
   * Distributes the saved chares. The items also hold each group as the replayed program has just
   * made it, because a group may have gained members.
   */
  @Override
  public void restore(SavedItems items, Runnable done) {
    int savedProcessors = items.only(SavedRunSize.class).processors();
    List<Resident> restored =
        items.all(SavedChare.class).stream().map(chare -> place(chare, savedProcessors)).toList();
    List<Resident> newcomers = newMembers(items.all(NewCollection.class), restored);
    for (Resident newcomer : newcomers) {
      newcomer.startAtStep(firstStep);
      lifecycle.enrol(newcomer);
    }
    restored.forEach(lifecycle::readmit);
    SavedCounters counters =
        items.all(SavedCounters.class).stream()
            .reduce(new SavedCounters(0, 0, 0), SavedCounters::plus);
    List<Installation> installations =
        distribute(Stream.concat(restored.stream(), newcomers.stream()).toList(), counters);
    tree.scatterGather(installations::get, installed -> done.run());
  }

  /**
   * Places a restored chare. The saved mapping is kept if the number of processors is the same;
   * otherwise each chare starts at its home.
   */
  private Resident place(SavedChare chare, int savedProcessors) {
    Resident resident = Resident.rebuilt(chare.address(), chare.chare(), chare.state(), null);
    if (savedProcessors != registry.roster().processors() || !resident.collection().movable()) {
      resident.processor(chare.address().homeProcessor());
    }
    return resident;
  }

  /** The members that groups gain on a larger machine, or with more JVMs. */
  private static List<Resident> newMembers(List<NewCollection> groups, List<Resident> restored) {
    Map<ChareCollection, Long> savedMembers =
        restored.stream()
            .collect(Collectors.groupingBy(Resident::collection, Collectors.counting()));
    return groups.stream()
        .flatMap(
            group ->
                group.residents().stream().skip(savedMembers.getOrDefault(group.collection(), 0L)))
        .toList();
  }

  private List<Installation> distribute(List<Resident> residents, SavedCounters counters) {
    Roster roster = registry.roster();
    int collections = registry.declared().size();
    List<Installation> installations =
        Stream.generate(
                () -> new Installation(new ArrayList<>(), new ArrayList<>(), counters, collections))
            .limit(roster.workers())
            .toList();
    for (Resident resident : residents) {
      int worker = roster.workerOf(resident.processor());
      int home = resident.address().homeWorker();
      installations.get(worker).residents().add(resident);
      if (home != worker) {
        installations
            .get(home)
            .homeRecords()
            .add(new HomeRecord(resident.address(), new ChareLocation(worker, resident.version())));
      }
    }
    return installations;
  }

  private void install(Installation installation) {
    SavedCounters counters = installation.counters();
    serials.startAt(counters.serialBound());
    router.restoreIncarnation(counters.incarnation());
    lifecycle.restoreCreated(tree.isRoot() ? counters.created() : 0);
    for (int ordinal = 0; ordinal < installation.collections(); ordinal++) {
      router.collectionCreated(registry.declared().get(ordinal));
    }
    installation.homeRecords().forEach(known -> router.expect(known.address(), known.location()));
    installation.residents().forEach(lifecycle::install);
  }
}
