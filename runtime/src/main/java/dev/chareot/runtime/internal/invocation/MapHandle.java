package dev.chareot.runtime.internal.invocation;

import dev.chareot.runtime.Chare;
import dev.chareot.runtime.ChareMap;
import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.Section;
import dev.chareot.runtime.TypeTag;
import dev.chareot.runtime.internal.model.ChareAddress;
import dev.chareot.runtime.internal.model.ChareCollection;
import java.util.Collection;

/** A program's handle on a sparse collection. */
@TypeTag("chareot.map-handle")
public record MapHandle<K, P>(@MemberTag(1) ChareCollection collection) implements ChareMap<K, P> {
  @Override
  public P at(K key) {
    return ChareProxy.proxy(ProxyTarget.anyHolder(addressOf(key)));
  }

  @Override
  public P all() {
    return ChareProxy.proxy(new ProxyTarget.All(collection));
  }

  @Override
  public Section<P> section(Collection<K> keys) {
    return SectionHandle.of(collection, keys.stream().map(this::addressOf).toList());
  }

  @Override
  public void insert(K key, Chare chare) {
    CallScope.of(collection).context().insert(addressOf(key), chare);
  }

  private ChareAddress addressOf(K key) {
    return CallScope.of(collection).addressOf(collection, key);
  }
}
