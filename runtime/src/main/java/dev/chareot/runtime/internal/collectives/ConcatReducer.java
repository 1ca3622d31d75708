package dev.chareot.runtime.internal.collectives;

import dev.chareot.runtime.Reducer;
import dev.chareot.runtime.TypeTag;
import java.util.ArrayList;
import java.util.List;

/** The built-in reducer that concatenates lists. */
@TypeTag("chareot.concatenation")
public record ConcatReducer<T>() implements Reducer<List<T>> {
  @Override
  public List<T> copy(List<T> value) {
    return new ArrayList<>(value);
  }

  @Override
  public List<T> combine(List<T> partial, List<T> value) {
    partial.addAll(value);
    return partial;
  }
}
