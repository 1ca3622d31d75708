package dev.chareot.runtime.internal.naming;

import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.TypeTag;
import dev.chareot.runtime.internal.run.Run;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The name of a chare, wherever it is.
 *
 * @param index the index in a dense collection, or the home processor of a single chare
 * @param key null in a dense collection
 */
@TypeTag("chareot.address")
public record Address(
    @MemberTag(1) ChareCollection collection,
    @MemberTag(2) int index,
    @MemberTag(3) @Nullable Object key) {
  private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

  public static Address dense(ChareCollection collection, int index) {
    Layout layout = collection.layout();
    if (index < 0 || index >= layout.denseSize()) {
      throw new IndexOutOfBoundsException(
          "%s has no index %d: it has %d chares".formatted(collection, index, layout.denseSize()));
    }
    return new Address(collection, index, null);
  }

  public static Address keyed(ChareCollection collection, Object key) {
    if (key.getClass().isArray()) {
      throw new IllegalArgumentException("an array cannot be a key; use Index.of or a record");
    }
    return new Address(collection, 0, collection.run().copier().copy(key));
  }

  public static Address single(ChareCollection collection, int processor, long serial) {
    return new Address(collection, processor, serial);
  }

  /** A number that no other dense chare of the run has. */
  public int denseNumber() {
    return collection.firstNumber() + index;
  }

  /** Where the chare starts. The worker that owns this processor always knows how to find it. */
  public int homeProcessor() {
    Layout layout = collection.layout();
    if (layout instanceof Layout.Dense dense) {
      return dense.placement().applyAsInt(index);
    }
    if (layout instanceof Layout.Sparse) {
      long hash = (Keys.hash(key) * GOLDEN_RATIO) >>> Integer.SIZE;
      return (int) ((hash * collection.run().machine().processors()) >>> Integer.SIZE);
    }
    // A run may go on from a checkpoint with fewer JVMs or processors than it had.
    Run run = collection.run();
    return layout instanceof Layout.Fixed fixed && fixed.perJvm()
        ? run.firstProcessorOf(index % run.roster().jvms())
        : index % run.machine().processors();
  }

  public int homeWorker() {
    return collection.run().workerOf(homeProcessor());
  }

  @Override
  public String toString() {
    if (collection.layout() instanceof Layout.Dense dense) {
      return collection + Arrays.toString(dense.shape().coordinatesOf(index));
    }
    return collection + "[" + (key == null ? index : key) + "]";
  }
}
