package dev.chareot.runtime.internal.location;

import static java.util.Objects.requireNonNull;

import dev.chareot.runtime.internal.model.ChareAddress;
import dev.chareot.runtime.internal.model.ChareCollection;
import dev.chareot.runtime.internal.model.ChareLocation;
import dev.chareot.runtime.internal.scheduling.Resident;
import dev.chareot.runtime.internal.transport.Envelope;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One worker's table of where a collection's chares are: its residents, the chares whose home it
 * is, and hints about the rest.
 */
public final class LocationDirectory {
  /**
   * The hints of a map are dropped when there are this many, because its keys may come and go
   * without end.
   */
  private static final int MAX_KEYED_HINTS = 1 << 16;

  private final ChareCollection collection;

  private final AddressTable<Resident> residents;
  private final AddressTable<ChareLocation> homeRecords;
  private AddressTable<ChareLocation> hints;
  private @Nullable List<Resident> residentList;
  private @Nullable List<Envelope<?>> deferredEnvelopes;

  LocationDirectory(ChareCollection collection) {
    this.collection = collection;
    this.residents = new AddressTable<>(collection);
    this.homeRecords = new AddressTable<>(collection);
    this.hints = new AddressTable<>(collection);
    this.deferredEnvelopes = collection.holdsSingles() ? null : new ArrayList<>();
  }

  /**
   * Defers an envelope that arrived before the collection's first chares, and returns whether it
   * did.
   */
  public boolean deferUntilCreated(Envelope<?> envelope) {
    if (deferredEnvelopes != null) {
      deferredEnvelopes.add(envelope);
    }
    return deferredEnvelopes != null;
  }

  /** Notes that the first chares are here, and returns what was waiting for them. */
  List<Envelope<?>> markCreated() {
    List<Envelope<?>> deferred = requireNonNull(deferredEnvelopes);
    deferredEnvelopes = null;
    return deferred;
  }

  public @Nullable Resident resident(ChareAddress address) {
    return residents.get(address);
  }

  public boolean hasResident(ChareAddress address) {
    return residents.contains(address);
  }

  public int residentCount() {
    return residents.size();
  }

  public void forEachResident(Consumer<Resident> visitor) {
    residents.forEach((address, resident) -> visitor.accept(resident));
  }

  /** Whether a chare holds the address. Only its home can tell. */
  public boolean isTaken(ChareAddress address) {
    return residents.get(address) != null || homeRecords.get(address) != null;
  }

  /** The chares that are here now. The list does not change. */
  public List<Resident> residents() {
    if (residentList == null) {
      List<Resident> all = new ArrayList<>(residents.size());
      forEachResident(all::add);
      residentList = all;
    }
    return residentList;
  }

  @Nullable ChareLocation location(ChareAddress address, boolean atHome) {
    return (atHome ? homeRecords : hints).get(address);
  }

  void add(ChareAddress address, Resident resident) {
    residentList = null;
    residents.put(address, resident);
    homeRecords.remove(address);
    hints.remove(address);
  }

  void remove(ChareAddress address) {
    residentList = null;
    residents.remove(address);
  }

  void record(ChareAddress address, ChareLocation location, boolean atHome) {
    if (!atHome && address.key() != null && hints.size() >= MAX_KEYED_HINTS) {
      evictHints();
    }
    (atHome ? homeRecords : hints).put(address, location);
  }

  void dropHomeRecord(ChareAddress address) {
    homeRecords.remove(address);
  }

  void evictHints() {
    hints = new AddressTable<>(collection);
  }
}
