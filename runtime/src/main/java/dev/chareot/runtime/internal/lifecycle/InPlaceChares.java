package dev.chareot.runtime.internal.lifecycle;

import dev.chareot.runtime.BadInputException;
import dev.chareot.runtime.InPlace;
import dev.chareot.runtime.RunFailedException;
import dev.chareot.runtime.internal.model.AbortException;
import dev.chareot.runtime.internal.model.ChareAddress;
import dev.chareot.runtime.internal.model.ChareCollection;
import dev.chareot.runtime.internal.model.CollectionLayout;
import dev.chareot.runtime.internal.model.Roster;
import dev.chareot.runtime.internal.scheduling.Resident;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** The chares of an {@link InPlace} factory, which each worker builds for itself. */
final class InPlaceChares implements ChareSource {
  private final ChareCollection collection;
  private final InPlace.Factory<?> factory;
  private final Supplier<MovableStateCheck> checks;

  /** Whether this JVM has built one of the chares, and so knows their classes. */
  private final AtomicBoolean known = new AtomicBoolean();

  InPlaceChares(
      ChareCollection collection, InPlace.Factory<?> factory, Supplier<MovableStateCheck> checks) {
    this.collection = collection;
    this.factory = factory;
    this.checks = checks;
  }

  InPlace.Factory<?> factory() {
    return factory;
  }

  @Override
  public List<Resident> takeFor(int worker, int from) {
    if (from >= collection.layout().denseSize()) {
      return List.of();
    }
    return build(indicesOf(worker).filter(index -> index >= from).sorted());
  }

  @Override
  public void learnTypes(int worker) {
    // A group's member is not built just to be dropped, since it may be large or open a file.
    if (collection.movable() && !known.get()) {
      build(indicesOf(worker).limit(1));
    }
  }

  private IntStream indicesOf(int worker) {
    Roster roster = collection.roster();
    if (collection.layout() instanceof CollectionLayout.Dense array) {
      return IntStream.of(roster.processorsOf(worker))
          .flatMap(processor -> array.placement().indicesOn(processor, roster.processors()));
    }
    return IntStream.range(0, collection.layout().denseSize())
        .filter(index -> ChareAddress.dense(collection, index).homeWorker() == worker);
  }

  private List<Resident> build(IntStream indices) {
    List<Resident> built = indices.mapToObj(this::build).toList();
    MovableStateCheck check = checks.get();
    built.forEach(check::add);
    check.require();
    known.compareAndSet(false, !built.isEmpty());
    return built;
  }

  private Resident build(int index) {
    ChareAddress address = ChareAddress.dense(collection, index);
    try {
      return Resident.of(address, factory.apply(index));
    } catch (AbortException | BadInputException explained) {
      throw new AbortException(String.valueOf(explained.getMessage()));
    } catch (RuntimeException thrown) {
      throw new RunFailedException("the factory of " + address + " failed: " + thrown, thrown);
    }
  }
}
