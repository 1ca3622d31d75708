package dev.chareot.runtime.internal.levels;

import dev.chareot.runtime.Shape;
import dev.chareot.runtime.internal.model.ChareCollection;
import dev.chareot.runtime.internal.model.CollectionLayout;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The array that may be a run's grid. The root chooses it for all JVMs, since one may know of a
 * collection that another has yet to hear of.
 *
 * @param firstName that of its chare with index 0
 */
record LargestArray(int firstName, Shape shape) {
  /** The largest of some collections, or null if that is no array. */
  static @Nullable LargestArray among(List<ChareCollection> collections) {
    ChareCollection largest =
        collections.stream()
            .max(Comparator.comparingInt(collection -> collection.layout().denseSize()))
            .map(ChareCollection::leader)
            .orElse(null);
    return largest != null && largest.layout() instanceof CollectionLayout.Dense array
        ? new LargestArray(largest.firstNumber(), array.shape())
        : null;
  }
}
