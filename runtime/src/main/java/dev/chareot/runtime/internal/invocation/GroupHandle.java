package dev.chareot.runtime.internal.invocation;

import dev.chareot.runtime.Chare;
import dev.chareot.runtime.Group;
import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.TypeTag;
import dev.chareot.runtime.internal.model.ChareAddress;
import dev.chareot.runtime.internal.model.ChareCollection;
import dev.chareot.runtime.internal.model.CollectionLayout;

/** A program's handle on a group. */
@TypeTag("chareot.group-handle")
public record GroupHandle<P>(@MemberTag(1) ChareCollection collection) implements Group<P> {
  @Override
  public int size() {
    return CallScope.of(collection).context().sizeOf((CollectionLayout.Fixed) collection.layout());
  }

  @Override
  public P at(int member) {
    return ChareProxy.proxy(ProxyTarget.anyHolder(ChareAddress.dense(collection, member)));
  }

  @Override
  public P all() {
    return ChareProxy.proxy(new ProxyTarget.All(collection));
  }

  @Override
  public <C extends Chare> C local(Class<C> type) {
    CallContext caller = CallScope.of(collection).context();
    CollectionLayout.Fixed group = (CollectionLayout.Fixed) collection.layout();
    int member = group.perJvm() ? caller.runningJvm() : caller.runningProcessor();
    return type.cast(group.members().get(member));
  }
}
