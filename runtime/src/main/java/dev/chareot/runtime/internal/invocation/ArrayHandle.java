package dev.chareot.runtime.internal.invocation;

import dev.chareot.runtime.Chare;
import dev.chareot.runtime.ChareArray;
import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.Section;
import dev.chareot.runtime.Shape;
import dev.chareot.runtime.TypeTag;
import dev.chareot.runtime.internal.model.ChareAddress;
import dev.chareot.runtime.internal.model.ChareCollection;
import dev.chareot.runtime.internal.model.CollectionLayout;
import java.util.Arrays;

/** A program's handle on a dense array. */
@TypeTag("chareot.array-handle")
public record ArrayHandle<P>(@MemberTag(1) ChareCollection collection) implements ChareArray<P> {
  @Override
  public Shape shape() {
    return ((CollectionLayout.Dense) collection.layout()).shape();
  }

  @Override
  public P at(int index) {
    return ChareProxy.proxy(ProxyTarget.anyHolder(ChareAddress.dense(collection, index)));
  }

  @Override
  public P at(int... coordinates) {
    return at(shape().indexOf(coordinates));
  }

  @Override
  public P all() {
    return ChareProxy.proxy(new ProxyTarget.All(collection));
  }

  @Override
  public Section<P> section(int... indices) {
    return SectionHandle.of(
        collection,
        Arrays.stream(indices).mapToObj(index -> ChareAddress.dense(collection, index)).toList());
  }

  @Override
  public void insert(int index, Chare chare) {
    if (!collection.leader().followers().isEmpty()) {
      throw new IllegalStateException(collection + " is bound to another array: it cannot grow");
    }
    CallScope.of(collection).context().insert(ChareAddress.dense(collection, index), chare);
  }
}
