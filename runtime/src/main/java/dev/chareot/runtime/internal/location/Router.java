package dev.chareot.runtime.internal.location;

import dev.chareot.runtime.internal.messaging.BoundCall;
import dev.chareot.runtime.internal.messaging.Envelope;
import dev.chareot.runtime.internal.messaging.Target;
import dev.chareot.runtime.internal.naming.Address;
import dev.chareot.runtime.internal.naming.ChareCollection;
import dev.chareot.runtime.internal.quiescence.Waits;
import dev.chareot.runtime.internal.worker.Resident;
import dev.chareot.runtime.internal.worker.Worker;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One worker's part in finding chares. The package page has the protocol. */
public final class Router {
  private final Worker worker;
  private final Map<Address, List<Routed>> held = new LinkedHashMap<>();
  private @Nullable Directory[] directories = new Directory[0];

  public Router(Worker worker) {
    this.worker = worker;
  }

  public Directory directory(ChareCollection collection) {
    int id = collection.id();
    if (id >= directories.length) {
      directories = Arrays.copyOf(directories, id + 1);
    }
    Directory directory = directories[id];
    if (directory == null) {
      directory = new Directory(collection, worker.id());
      directories[id] = directory;
    }
    return directory;
  }

  public @Nullable Resident resident(Address address) {
    return directory(address.collection()).resident(address);
  }

  public void forEachResident(Consumer<Resident> visitor) {
    for (Directory directory : directories) {
      if (directory != null) {
        directory.forEachResident(visitor);
      }
    }
  }

  /** The best guess at where a chare is. */
  public int likelyWorker(Address address) {
    Directory directory = directory(address.collection());
    if (directory.resident(address) != null) {
      return worker.id();
    }
    int home = address.homeWorker();
    Sighting sighting = directory.sighting(address, home == worker.id());
    return sighting == null ? home : sighting.worker();
  }

  /** Queues a message if its chare is here, or sends it on, or holds it. */
  public void route(Routed message) {
    Directory directory = directory(message.to.collection());
    Resident resident = directory.resident(message.to);
    if (resident != null) {
      accept(message, resident);
      return;
    }
    message.forwarded |= message.sender != worker.id();
    int home = message.to.homeWorker();
    boolean atHome = home == worker.id();
    Sighting sighting = directory.sighting(message.to, atHome);
    if (sighting != null && sighting.version() > message.followed) {
      message.followed = sighting.version();
      worker.send(sighting.worker(), message);
    } else if (!atHome) {
      worker.send(home, message);
    } else if (sighting == null && message.incarnation != Target.ANY_INCARNATION) {
      message.undeliverable(worker);
    } else {
      held.computeIfAbsent(message.to, address -> new ArrayList<>()).add(message);
    }
  }

  private void accept(Routed message, Resident resident) {
    if (resident.incarnation() > message.incarnation) {
      message.undeliverable(worker);
      return;
    }
    // From here on it is this chare's message, even if the chare is deleted before its turn.
    message.incarnation = resident.incarnation();
    message.found = resident;
    if (message.forwarded && message.sender != worker.id()) {
      report(message.sender, resident);
    }
    worker.schedule().addMessage(message, message.priority());
  }

  /** A new chare is here, at its home. */
  public void created(Resident resident) {
    directory(resident.collection()).membershipChanged();
    settle(resident);
  }

  /** At its home: a restored chare is on another worker. */
  public void expect(Address address, Sighting sighting) {
    Directory directory = directory(address.collection());
    directory.record(address, sighting, true);
    directory.membershipChanged();
  }

  public void arrived(Resident resident) {
    settle(resident);
    int home = resident.address().homeWorker();
    if (home != worker.id()) {
      report(home, resident);
    }
  }

  public void departed(Resident resident, int destination) {
    Address address = evict(resident);
    Sighting heading = new Sighting(destination, Sighting.afterDeparture(resident.version()));
    directory(address.collection()).record(address, heading, address.homeWorker() == worker.id());
  }

  /** Removes a chare for good. Its home then hears of it through {@link #vacated}. */
  public void deleted(Resident resident) {
    evict(resident);
  }

  /** At its home: nobody holds this address any more. */
  public void vacated(Address address) {
    Directory directory = directory(address.collection());
    directory.dropHomeRecord(address);
    directory.membershipChanged();
    release(address);
  }

  /** Forgets everything that is only a hint. */
  public void evictHints() {
    for (Directory directory : directories) {
      if (directory != null) {
        directory.evictHints();
      }
    }
  }

  /** The messages that wait for a chare, as calls that can be made again after a restart. */
  public List<BoundCall<?>> heldCalls() {
    return held.values().stream().flatMap(List::stream).<BoundCall<?>>map(Routed::asCall).toList();
  }

  public boolean holdsMessages() {
    return !held.isEmpty();
  }

  public void describeWaits(Waits waits) {
    held.forEach(
        (address, messages) ->
            waits.add(
                "messages wait for chares that do not exist",
                () -> address + " (" + messages.get(0).describe() + ")"));
  }

  private void settle(Resident resident) {
    Address address = resident.address();
    directory(address.collection()).add(address, resident);
    release(address);
  }

  private Address evict(Resident resident) {
    Address address = resident.address();
    resident.markGone();
    directory(address.collection()).remove(address);
    return address;
  }

  private void report(int listener, Resident resident) {
    worker.send(
        listener, new Report(resident.address(), new Sighting(worker.id(), resident.version())));
  }

  private void learn(Address address, Sighting sighting) {
    Directory directory = directory(address.collection());
    boolean atHome = address.homeWorker() == worker.id();
    Sighting known = directory.sighting(address, atHome);
    // A home with no record has the chare itself, or has heard of its deletion.
    boolean news = known == null ? !atHome : sighting.version() > known.version();
    if (news && directory.resident(address) == null) {
      directory.record(address, sighting, atHome);
      release(address);
    }
  }

  private void release(Address address) {
    List<Routed> messages = held.isEmpty() ? null : held.remove(address);
    if (messages != null) {
      messages.forEach(this::route);
    }
  }

  private record Report(Address address, Sighting sighting) implements Envelope {
    @Override
    public void openAt(Worker worker) {
      worker.router().learn(address, sighting);
    }
  }
}
