package dev.chareot.runtime.internal.naming;

import dev.chareot.runtime.Chare;
import dev.chareot.runtime.ChareMap;
import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.Section;
import dev.chareot.runtime.TypeTag;
import dev.chareot.runtime.internal.lifecycle.Insertion;
import dev.chareot.runtime.internal.messaging.ChareProxy;
import dev.chareot.runtime.internal.messaging.Target;
import java.util.Collection;

/** A program's handle on a sparse collection. */
@TypeTag("chareot.map-handle")
public record MapHandle<K, P>(@MemberTag(1) ChareCollection collection) implements ChareMap<K, P> {
  @Override
  public P at(K key) {
    return ChareProxy.proxy(Target.anyHolder(Address.keyed(collection, key)));
  }

  @Override
  public P all() {
    return ChareProxy.proxy(new Target.All(collection));
  }

  @Override
  public Section<P> section(Collection<K> keys) {
    return SectionHandle.of(
        collection, keys.stream().map(key -> Address.keyed(collection, key)).toList());
  }

  @Override
  public void insert(K key, Chare chare) {
    Insertion.begin(Address.keyed(collection, key), chare);
  }
}
