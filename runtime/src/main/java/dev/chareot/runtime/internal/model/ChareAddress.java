package dev.chareot.runtime.internal.model;

import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.TypeTag;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The identity of a chare, which stays the same when the chare moves.
 *
 * @param index the index in a dense collection, or the home processor of a single chare
 * @param key null in a dense collection
 */
@TypeTag("chareot.address")
public record ChareAddress(
    @MemberTag(1) ChareCollection collection,
    @MemberTag(2) int index,
    @MemberTag(3) @Nullable Object key) {
  private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

  public static ChareAddress dense(ChareCollection collection, int index) {
    CollectionLayout layout = collection.layout();
    if (index < 0 || index >= layout.denseSize()) {
      throw new IndexOutOfBoundsException(
          "%s has no index %d: it has %d chares".formatted(collection, index, layout.denseSize()));
    }
    return new ChareAddress(collection, index, null);
  }

  /**
   * Returns the address of a map's chare. The key is not copied, so the caller must not change it
   * afterwards.
   */
  public static ChareAddress keyed(ChareCollection collection, Object key) {
    return new ChareAddress(collection, 0, key);
  }

  public static ChareAddress single(ChareCollection collection, int processor, long serial) {
    return new ChareAddress(collection, processor, serial);
  }

  /** A number that no other dense chare of the run has. */
  public int denseNumber() {
    return collection.firstNumber() + index;
  }

  /**
   * Returns the processor on which the chare starts. The worker that owns it always knows how to
   * find the chare.
   */
  public int homeProcessor() {
    return homeProcessorIn(collection.roster());
  }

  public int homeProcessorIn(Roster roster) {
    CollectionLayout layout = collection.layout();
    if (layout instanceof CollectionLayout.Dense dense) {
      return dense.placement().processorOf(index, roster.processors());
    }
    if (layout instanceof CollectionLayout.Sparse sparse) {
      long hash = (sparse.keyHash().applyAsInt(key) * GOLDEN_RATIO) >>> Integer.SIZE;
      return (int) ((hash * roster.processors()) >>> Integer.SIZE);
    }
    // A run may go on from a checkpoint with fewer JVMs or processors than it had.

    return layout instanceof CollectionLayout.Fixed fixed && fixed.perJvm()
        ? roster.firstProcessorOfJvm()[index % roster.jvms()]
        : index % roster.processors();
  }

  public int homeWorker() {
    Roster roster = collection.roster();
    return roster.workerOf(homeProcessorIn(roster));
  }

  @Override
  public String toString() {
    if (collection.layout() instanceof CollectionLayout.Dense dense) {
      return collection + Arrays.toString(dense.shape().coordinatesOf(index));
    }
    return collection + "[" + (key == null ? index : key) + "]";
  }
}
