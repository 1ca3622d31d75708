package dev.chareot.runtime.internal.lifecycle;

import static java.util.Objects.requireNonNullElse;

import dev.chareot.runtime.Chare;
import dev.chareot.runtime.internal.model.ChareAddress;
import dev.chareot.runtime.internal.model.ChareCollection;
import dev.chareot.runtime.internal.scheduling.Resident;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The chares of a plain factory or a map. Such a factory may count or draw random numbers, so it is
 * called for every index in turn. In the setup every JVM does that, and keeps only its own chares.
 * Later only the leader does, and sends them.
 */
final class PrebuiltChares implements ChareSource {
  private final ChareCollection collection;

  private final Map<Integer, List<Resident>> byWorker = new HashMap<>();
  private final List<Resident> shipments = new ArrayList<>();

  /** A group's factory, which makes further members if the group grows. */
  private @Nullable IntFunction<? extends Chare> groupFactory;

  private boolean growsInEveryJvm;
  private int made;

  PrebuiltChares(ChareCollection collection) {
    this.collection = collection;
  }

  /** Keeps a chare, unless another JVM makes it for itself. Returns whether it did. */
  synchronized boolean offer(Resident chare, boolean inEveryJvm) {
    int worker = chare.address().homeWorker();
    if (!inEveryJvm) {
      shipments.add(chare);
    } else if (collection.roster().isLocal(worker)) {
      byWorker.computeIfAbsent(worker, first -> new ArrayList<>()).add(chare);
    } else {
      return false;
    }
    return true;
  }

  /** Has the leader's chare sent in the place of another JVM's own. */
  synchronized void override(Resident chare) {
    shipments.add(chare);
  }

  synchronized void growWith(
      IntFunction<? extends Chare> factory, int members, boolean inEveryJvm) {
    groupFactory = factory;
    growsInEveryJvm = inEveryJvm;
    made = members;
  }

  private void makeNewMembers() {
    for (; groupFactory != null && made < collection.layout().denseSize(); made++) {
      offer(
          Resident.of(ChareAddress.dense(collection, made), groupFactory.apply(made)),
          growsInEveryJvm);
    }
  }

  @Override
  public synchronized List<Resident> takeFor(int worker, int from) {
    makeNewMembers();
    return wanted(requireNonNullElse(byWorker.remove(worker), List.of()), from);
  }

  @Override
  public synchronized List<Resident> takeShipments(int from) {
    makeNewMembers();
    List<Resident> taken = wanted(shipments, from);
    shipments.clear();
    return taken;
  }

  private static List<Resident> wanted(List<Resident> chares, int from) {
    return chares.stream().filter(chare -> chare.address().index() >= from).toList();
  }
}
