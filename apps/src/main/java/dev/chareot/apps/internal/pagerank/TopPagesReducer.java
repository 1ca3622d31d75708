package dev.chareot.apps.internal.pagerank;

import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.Reducer;
import dev.chareot.runtime.TypeTag;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * A reducer that keeps the {@code count} pages of highest rank, best first. A tie goes to the lower
 * page number.
 */
@TypeTag("pagerank.top-reducer")
record TopPagesReducer(@MemberTag(1) int count) implements Reducer<List<RankedPage>> {
  private static final Comparator<RankedPage> ORDER =
      Comparator.comparingDouble(RankedPage::rank).reversed().thenComparingInt(RankedPage::page);

  @Override
  public List<RankedPage> copy(List<RankedPage> value) {
    return combine(List.of(), value);
  }

  @Override
  public List<RankedPage> combine(List<RankedPage> partial, List<RankedPage> value) {
    return Stream.concat(partial.stream(), value.stream()).sorted(ORDER).limit(count).toList();
  }
}
