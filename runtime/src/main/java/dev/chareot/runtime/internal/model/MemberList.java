package dev.chareot.runtime.internal.model;

import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.TypeTag;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Some chares of one collection, in four bytes each if it is dense.
 *
 * @param keys null in a dense collection
 */
@TypeTag("chareot.members")
public record MemberList(
    @MemberTag(1) ChareCollection collection,
    @MemberTag(2) int[] indices,
    @MemberTag(3) Object @Nullable [] keys) {
  public int size() {
    return indices.length;
  }

  public ChareAddress get(int member) {
    return new ChareAddress(collection, indices[member], keys == null ? null : keys[member]);
  }

  /** Collects members one at a time. */
  public static final class Builder {
    private final ChareCollection collection;
    private final List<Object> keys = new ArrayList<>();
    private int[] indices = new int[16];
    private int size;

    public Builder(ChareCollection collection) {
      this.collection = collection;
    }

    public void add(ChareAddress address) {
      if (size == indices.length) {
        indices = Arrays.copyOf(indices, 2 * size);
      }
      indices[size++] = address.index();
      if (address.key() != null) {
        keys.add(address.key());
      }
    }

    public MemberList build() {
      return new MemberList(
          collection, Arrays.copyOf(indices, size), keys.isEmpty() ? null : keys.toArray());
    }
  }
}
