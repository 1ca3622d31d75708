package dev.chareot.runtime.internal.location;

import dev.chareot.runtime.internal.invocation.BoundCall;
import dev.chareot.runtime.internal.invocation.Invocation;
import dev.chareot.runtime.internal.invocation.ProxyTarget;
import dev.chareot.runtime.internal.model.ChareAddress;
import dev.chareot.runtime.internal.model.ChareCollection;
import dev.chareot.runtime.internal.model.ChareLocation;
import dev.chareot.runtime.internal.model.MessageBacklog;
import dev.chareot.runtime.internal.model.SavedItems;
import dev.chareot.runtime.internal.model.Snapshottable;
import dev.chareot.runtime.internal.model.WaitList;
import dev.chareot.runtime.internal.model.WaitReporter;
import dev.chareot.runtime.internal.scheduling.Resident;
import dev.chareot.runtime.internal.scheduling.Residents;
import dev.chareot.runtime.internal.scheduling.TaskQueue;
import dev.chareot.runtime.internal.transport.Envelope;
import dev.chareot.runtime.internal.transport.Sender;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Routes one worker's messages to chares, and keeps its tables of their locations. The package's
 * documentation describes the protocol.
 */
public final class Router implements Residents, WaitReporter, Snapshottable {
  private final int self;
  private final Sender sender;
  private final boolean localShortcut;
  private final TaskQueue queue;
  private final MessageBacklog.Account backlog;
  private final List<ResidentListener> listeners = new ArrayList<>();
  private final Map<ChareAddress, List<RoutedMessage>> held = new LinkedHashMap<>();
  private @Nullable LocationDirectory[] directories = new LocationDirectory[0];
  private int latestIncarnation;

  public Router(Sender sender, TaskQueue queue, MessageBacklog.Account backlog) {
    this.self = sender.self();
    this.sender = sender;
    this.localShortcut = sender.hasLocalShortcut();
    this.queue = queue;
    this.backlog = backlog;
  }

  public void addListener(ResidentListener listener) {
    listeners.add(listener);
  }

  /** Sends a call from this worker to one chare. */
  public void post(ProxyTarget.One target, Invocation invocation) {
    CallMessage call =
        new CallMessage(backlog, target, invocation, CallMessage.Origin.DIRECT, self);
    if (localShortcut) {
      route(call);
    } else {
      sender.send(self, call);
    }
  }

  /** Sends a multicast on to one member that was not where its sender expected. */
  public void forward(
      ProxyTarget.One member, Invocation multicast, CallMessage.Origin origin, int from) {
    route(new CallMessage(backlog, member, multicast, origin, from));
  }

  public LocationDirectory directory(ChareCollection collection) {
    int id = collection.id();
    if (id >= directories.length) {
      directories = Arrays.copyOf(directories, id + 1);
    }
    LocationDirectory directory = directories[id];
    if (directory == null) {
      directory = new LocationDirectory(collection);
      directories[id] = directory;
    }
    return directory;
  }

  @Override
  public @Nullable Resident resident(ChareAddress address) {
    return directory(address.collection()).resident(address);
  }

  @Override
  public void forEachResident(Consumer<Resident> visitor) {
    for (LocationDirectory directory : directories) {
      if (directory != null) {
        directory.forEachResident(visitor);
      }
    }
  }

  /** Returns this worker's best guess at the worker that has a chare. */
  public int likelyWorker(ChareAddress address) {
    LocationDirectory directory = directory(address.collection());
    if (directory.hasResident(address)) {
      return self;
    }
    int home = address.homeWorker();
    ChareLocation location = directory.location(address, home == self);
    return location == null ? home : location.worker();
  }

  /** Queues a message if its chare is here, or sends it on, or holds it. */
  void route(RoutedMessage message) {
    LocationDirectory directory = directory(message.to.collection());
    Resident resident = directory.resident(message.to);
    if (resident != null) {
      accept(message, resident);
      return;
    }
    message.forwarded |= message.sender != self;
    int home = message.to.homeWorker();
    boolean atHome = home == self;
    ChareLocation location = directory.location(message.to, atHome);
    if (location != null && location.version() > message.followed) {
      message.followed = location.version();
      sender.send(location.worker(), message);
    } else if (!atHome) {
      sender.send(home, message);
    } else if (location == null && message.incarnation != ProxyTarget.ANY_INCARNATION) {
      message.undeliverable(backlog);
    } else {
      held.computeIfAbsent(message.to, address -> new ArrayList<>()).add(message);
    }
  }

  private void accept(RoutedMessage message, Resident resident) {
    if (resident.incarnation() > message.incarnation) {
      message.undeliverable(backlog);
      return;
    }
    // From here on it is this chare's message, even if the chare is deleted before its turn.
    message.incarnation = resident.incarnation();
    message.found = resident;

    if (message.forwarded && message.sender != self) {
      report(message.sender, resident);
    }
    queue.addMessage(message, message.priority());
  }

  /**
   * Notes that the first chares of a collection are here, and opens the envelopes that overtook
   * them.
   */
  public void collectionCreated(ChareCollection collection) {
    listeners.forEach(listener -> listener.collectionCreated(collection));
    directory(collection).markCreated().forEach(sender::openHere);
  }

  /** Returns an incarnation that no chare whose home is this worker exceeds. */
  public int latestIncarnation() {
    return latestIncarnation;
  }

  /** Draws the incarnation of a chare that is being inserted. It is called at the chare's home. */
  public int nextIncarnation() {
    return ++latestIncarnation;
  }

  /** Goes on from the latest incarnation in a checkpoint. */
  public void restoreIncarnation(int latest) {
    latestIncarnation = latest;
  }

  /** Registers a new or restored chare, and delivers the messages that waited for it. */
  public void created(Resident resident) {

    addResident(resident);
  }

  /** Records, at its home, that a restored chare is on another worker. */
  public void expect(ChareAddress address, ChareLocation location) {
    directory(address.collection()).record(address, location, true);
  }

  public void arrived(Resident resident) {
    addResident(resident);
    int home = resident.address().homeWorker();
    if (home != self) {
      report(home, resident);
    }
  }

  public void departed(Resident resident, int destination) {
    ChareAddress address = evict(resident);
    ChareLocation heading =
        new ChareLocation(destination, ChareLocation.afterDeparture(resident.version()));
    directory(address.collection()).record(address, heading, address.homeWorker() == self);
  }

  /** Removes a deleted chare. The caller must tell its home, through {@link #vacated}. */
  public void deleted(Resident resident) {
    evict(resident);
  }

  /** Records, at its home, that no chare has an address any more. */
  public void vacated(ChareAddress address) {
    directory(address.collection()).dropHomeRecord(address);
    release(address);
  }

  /** Drops all location hints, which is always safe because a chare's home can find it. */
  public void evictHints() {
    for (LocationDirectory directory : directories) {
      if (directory != null) {
        directory.evictHints();
      }
    }
  }

  /** Saves the messages that wait for a chare, as calls that can be made again after a restart. */
  @Override
  public void save(Consumer<Object> shard) {
    held.values().stream().flatMap(List::stream).map(RoutedMessage::asCall).forEach(shard);
  }

  @Override
  public void handOver(Consumer<Object> successor) {
    save(successor);
    held.values().forEach(messages -> messages.forEach(message -> message.leaveBacklog(backlog)));
  }

  @Override
  public void restore(SavedItems items, Runnable done) {
    for (BoundCall<?> call : items.all(BoundCall.class)) {
      call.send();
    }
    done.run();
  }

  public boolean holdsMessages() {
    return !held.isEmpty();
  }

  @Override
  public void describeWaits(WaitList waits) {
    held.forEach(
        (address, messages) ->
            waits.add(
                "messages wait for chares that do not exist",
                () -> address + " (" + messages.get(0).describe() + ")"));
  }

  private void addResident(Resident resident) {
    ChareAddress address = resident.address();
    directory(address.collection()).add(address, resident);
    if (!address.collection().holdsSingles()) {
      listeners.forEach(listener -> listener.added(resident));
    }
    release(address);
  }

  private ChareAddress evict(Resident resident) {
    ChareAddress address = resident.address();
    resident.markGone();
    directory(address.collection()).remove(address);
    if (!address.collection().holdsSingles()) {
      listeners.forEach(listener -> listener.removed(resident));
    }
    return address;
  }

  private void report(int listener, Resident resident) {
    sender.send(
        listener,
        new LocationUpdate(resident.address(), new ChareLocation(self, resident.version())));
  }

  private void learn(ChareAddress address, ChareLocation location) {
    LocationDirectory directory = directory(address.collection());
    boolean atHome = address.homeWorker() == self;
    ChareLocation known = directory.location(address, atHome);
    // A home with no record has the chare itself, or has heard of its deletion.
    boolean isNewer = known == null ? !atHome : location.version() > known.version();
    if (isNewer && directory.resident(address) == null) {
      directory.record(address, location, atHome);
      release(address);
    }
  }

  private void release(ChareAddress address) {
    List<RoutedMessage> messages = held.isEmpty() ? null : held.remove(address);
    if (messages != null) {
      messages.forEach(this::route);
    }
  }

  private record LocationUpdate(ChareAddress address, ChareLocation location)
      implements Envelope<Router> {
    @Override
    public Class<Router> protocol() {
      return Router.class;
    }

    @Override
    public void openAt(Router router) {
      router.learn(address, location);
    }
  }
}
