package dev.chareot.runtime.internal.location;

import static java.util.Objects.requireNonNull;

import dev.chareot.runtime.internal.messaging.Envelope;
import dev.chareot.runtime.internal.naming.Address;
import dev.chareot.runtime.internal.naming.ChareCollection;
import dev.chareot.runtime.internal.naming.Members;
import dev.chareot.runtime.internal.worker.Resident;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What one worker knows of one collection's chares. */
public final class Directory {
  /** Keys come and go without end, so their hints are dropped when there are this many. */
  private static final int MAX_KEYED_HINTS = 1 << 16;

  private final ChareCollection collection;
  private final int worker;
  private final Table<Resident> residents;
  private final Table<Sighting> homeRecords;
  private Table<Sighting> hints;
  private @Nullable Members homeMembers;
  private @Nullable List<Envelope> tooEarly;

  Directory(ChareCollection collection, int worker) {
    this.collection = collection;
    this.worker = worker;
    this.residents = new Table<>(collection);
    this.homeRecords = new Table<>(collection);
    this.hints = new Table<>(collection);
    this.tooEarly = collection.holdsSingles() ? null : new ArrayList<>();
  }

  /** Keeps an envelope that overtook the collection's first chares, and says whether it did. */
  public boolean deferUntilFounded(Envelope envelope) {
    if (tooEarly != null) {
      tooEarly.add(envelope);
    }
    return tooEarly != null;
  }

  /** Notes that the first chares are here, and returns what was waiting for them. */
  public List<Envelope> markFounded() {
    List<Envelope> deferred = requireNonNull(tooEarly);
    tooEarly = null;
    return deferred;
  }

  public @Nullable Resident resident(Address address) {
    return residents.get(address);
  }

  public int residentCount() {
    return residents.size();
  }

  public void forEachResident(Consumer<Resident> visitor) {
    residents.forEach((address, resident) -> visitor.accept(resident));
  }

  /** Whether a chare holds the address. Only its home can tell. */
  public boolean isTaken(Address address) {
    return residents.get(address) != null || homeRecords.get(address) != null;
  }

  /** The living chares whose home is this worker, wherever they are now. */
  public Members homeMembers() {
    if (homeMembers == null) {
      Members.Builder members = new Members.Builder(collection);
      residents.forEach(
          (address, resident) -> {
            if (address.homeWorker() == worker) {
              members.add(address);
            }
          });
      homeRecords.forEach((address, sighting) -> members.add(address));
      homeMembers = members.build();
    }
    return homeMembers;
  }

  @Nullable Sighting sighting(Address address, boolean atHome) {
    return (atHome ? homeRecords : hints).get(address);
  }

  void add(Address address, Resident resident) {
    residents.put(address, resident);
    homeRecords.remove(address);
    hints.remove(address);
  }

  void remove(Address address) {
    residents.remove(address);
  }

  void membershipChanged() {
    homeMembers = null;
  }

  void record(Address address, Sighting sighting, boolean atHome) {
    if (!atHome && address.key() != null && hints.size() >= MAX_KEYED_HINTS) {
      evictHints();
    }
    (atHome ? homeRecords : hints).put(address, sighting);
  }

  void dropHomeRecord(Address address) {
    homeRecords.remove(address);
  }

  void evictHints() {
    hints = new Table<>(collection);
  }
}
