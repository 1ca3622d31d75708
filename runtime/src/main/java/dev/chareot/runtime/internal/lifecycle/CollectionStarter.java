package dev.chareot.runtime.internal.lifecycle;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.chareot.runtime.internal.location.Router;
import dev.chareot.runtime.internal.model.ChareAddress;
import dev.chareot.runtime.internal.model.ChareCollection;
import dev.chareot.runtime.internal.model.CollectionLayout;
import dev.chareot.runtime.internal.scheduling.Membership;
import dev.chareot.runtime.internal.scheduling.Resident;
import dev.chareot.runtime.internal.transport.CombiningQuery;
import dev.chareot.runtime.internal.transport.Envelope;
import dev.chareot.runtime.internal.transport.Query;
import dev.chareot.runtime.internal.transport.Sender;
import dev.chareot.runtime.internal.transport.Tree;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Starts collections. The root enrols their chares by number alone, so it never sees one that is
 * built elsewhere. Each worker then builds or takes its own, and none runs until all exist.
 */
public final class CollectionStarter {
  private final Sender sender;
  private final Tree tree;
  private final Router router;
  private final ChareLifecycle lifecycle;
  private final FirstChares first;
  private final List<Membership> memberships;
  private final LifecycleListener listener;

  /** This worker's chares of each batch, until they start. */
  private final Map<Long, List<Resident>> built = new HashMap<>();

  /**
   * The chares that the root has sent for each batch, which may come before or after the order to
   * build.
   */
  private final Map<Long, List<Resident>> shipped = new HashMap<>();

  private final Map<Long, Runnable> awaitingShipment = new HashMap<>();
  private final List<ChareCollection> started = new ArrayList<>();
  private long nextBatch;
  private boolean groupsTakeSteps;

  /** A collection, and where its chares begin in each membership. */
  private record Enrolled(NewCollection made, int[] starts) {}

  /**
   * How many chares of each collection count in each membership, and whether a group's take steps.
   */
  private record Counts(long[][] counted, boolean groupsTakeSteps) {}

  private record Shipment(long batch, List<Resident> chares)
      implements Envelope<CollectionStarter> {
    @Override
    public Class<CollectionStarter> protocol() {
      return CollectionStarter.class;
    }

    @Override
    public void openAt(CollectionStarter home) {
      home.shipped.put(batch, chares);
      Optional.ofNullable(home.awaitingShipment.remove(batch)).ifPresent(Runnable::run);
    }
  }

  private record Build(long batch, List<Enrolled> collections, boolean withShipment)
      implements CombiningQuery<CollectionStarter, Counts> {
    @Override
    public Class<CollectionStarter> protocol() {
      return CollectionStarter.class;
    }

    @Override
    public void askAt(CollectionStarter home, Consumer<Counts> reply) {
      if (withShipment && !home.shipped.containsKey(batch)) {
        home.awaitingShipment.put(batch, () -> reply.accept(home.build(this)));
      } else {
        reply.accept(home.build(this));
      }
    }

    @Override
    public Counts combine(Counts first, Counts second) {
      for (int collection = 0; collection < collections.size(); collection++) {
        long[] sums = first.counted()[collection];
        long[] others = second.counted()[collection];
        Arrays.setAll(sums, membership -> sums[membership] + others[membership]);
      }
      return new Counts(first.counted(), first.groupsTakeSteps() || second.groupsTakeSteps());
    }
  }

  private record Start(long batch, List<ChareCollection> collections)
      implements Query<CollectionStarter, Boolean> {
    @Override
    public Class<CollectionStarter> protocol() {
      return CollectionStarter.class;
    }

    @Override
    public Boolean answerAt(CollectionStarter home) {
      requireNonNull(home.built.remove(batch)).forEach(home.lifecycle::start);
      collections.forEach(home.router::collectionCreated);
      return true;
    }
  }

  public CollectionStarter(
      Sender sender,
      Tree tree,
      Router router,
      ChareLifecycle lifecycle,
      FirstChares first,
      List<Membership> memberships,
      LifecycleListener listener) {
    this.sender = sender;
    this.tree = tree;
    this.router = router;
    this.lifecycle = lifecycle;
    this.first = first;
    this.memberships = memberships;
    this.listener = listener;
  }

  void create(List<NewCollection> collections, Runnable whenBuilt) {
    // A group may have grown since the program made it.
    List<NewCollection> whole =
        collections.stream()
            .map(
                made ->
                    made.collection().movable() ? made : NewCollection.after(made.collection(), 0))
            .toList();
    start(
        whole,
        () -> {
          listener.collectionsStarting();
          whenBuilt.run();
        },
        () -> {});
  }

  /**
   * Starts collections whose chares have been restored, and any members that groups have gained.
   */
  public void resume(List<NewCollection> collections, Runnable done) {
    start(collections, () -> {}, done);
  }

  private void start(List<NewCollection> collections, Runnable whenBuilt, Runnable whenStarted) {
    long batch = nextBatch++;
    List<Enrolled> enrolled = collections.stream().map(this::enrol).toList();
    List<ChareCollection> starting = collections.stream().map(NewCollection::collection).toList();
    started.addAll(starting);
    tree.reduce(
        new Build(batch, enrolled, ship(batch, collections)),
        counts -> {
          confirm(enrolled, counts);
          whenBuilt.run();
          tree.gather(new Start(batch, starting), answers -> whenStarted.run());
        });
  }

  private Enrolled enrol(NewCollection made) {
    return new Enrolled(
        made,
        memberships.stream()
            .mapToInt(each -> each.enrol(made.collection(), made.chares()))
            .toArray());
  }

  /** Sends each worker the chares that only the leader has, and returns whether there are any. */
  private boolean ship(long batch, List<NewCollection> collections) {
    Map<Integer, List<Resident>> byWorker = new HashMap<>();
    for (NewCollection made : collections) {
      for (Resident chare :
          first.sourceOf(made.collection()).orElseThrow().takeShipments(made.from())) {
        byWorker
            .computeIfAbsent(chare.address().homeWorker(), worker -> new ArrayList<>())
            .add(chare);
      }
    }
    if (byWorker.isEmpty()) {
      return false;
    }
    for (int worker = 0; worker < collections.get(0).collection().roster().workers(); worker++) {
      sender.send(worker, new Shipment(batch, byWorker.getOrDefault(worker, List.of())));
    }
    return true;
  }

  private void confirm(List<Enrolled> enrolled, Counts counts) {
    groupsTakeSteps |= counts.groupsTakeSteps();
    for (int collection = 0; collection < enrolled.size(); collection++) {
      Enrolled each = enrolled.get(collection);
      for (int i = 0; i < memberships.size(); i++) {
        memberships
            .get(i)
            .confirm(each.starts()[i], each.made().chares(), counts.counted()[collection][i]);
      }
    }
  }

  private Counts build(Build order) {
    List<Resident> sent = requireNonNullElse(shipped.remove(order.batch()), List.of());
    List<Resident> all = new ArrayList<>();
    long[][] counted = new long[order.collections().size()][memberships.size()];
    for (int collection = 0; collection < counted.length; collection++) {
      Enrolled each = order.collections().get(collection);
      for (Resident chare : charesOf(each.made(), sent)) {
        prepare(chare, each.starts(), counted[collection]);
        all.add(chare);
      }
    }
    built.put(order.batch(), all);
    return new Counts(
        counted,
        all.stream().anyMatch(chare -> !chare.collection().movable() && chare.takesSteps()));
  }

  /** This worker's chares of a collection. Those from the leader take the place of its own. */
  private List<Resident> charesOf(NewCollection made, List<Resident> sent) {
    List<Resident> leaders =
        sent.stream().filter(chare -> chare.collection().equals(made.collection())).toList();
    Set<ChareAddress> replaced =
        leaders.stream().map(Resident::address).collect(Collectors.toSet());
    Stream<Resident> own =
        first.sourceOf(made.collection()).stream()
            .flatMap(source -> source.takeFor(sender.self(), made.from()).stream());
    return Stream.concat(own.filter(chare -> !replaced.contains(chare.address())), leaders.stream())
        .toList();
  }

  private void prepare(Resident chare, int[] starts, long[] counted) {
    // A JVM may have come or gone since the program made the chare.
    chare.processor(chare.address().homeProcessor());
    if (chare.collection().layout() instanceof CollectionLayout.Fixed group) {
      group.members().set(chare.denseIndex(), chare.chare());
    }
    for (int i = 0; i < memberships.size(); i++) {
      if (memberships.get(i).counts(chare)) {
        memberships.get(i).begin(chare, starts[i]);
        counted[i]++;
      }
    }
  }

  /** The collections that the root has started. */
  public List<ChareCollection> started() {
    return List.copyOf(started);
  }

  /** Whether a group's members sync, so that a new one could not catch up. Only the root knows. */
  public boolean groupsTakeSteps() {
    return groupsTakeSteps;
  }

  public void noteSteppingGroup() {
    groupsTakeSteps = true;
  }
}
