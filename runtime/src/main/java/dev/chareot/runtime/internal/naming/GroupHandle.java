package dev.chareot.runtime.internal.naming;

import dev.chareot.runtime.Chare;
import dev.chareot.runtime.Group;
import dev.chareot.runtime.internal.messaging.Caller;
import dev.chareot.runtime.internal.messaging.ChareProxy;
import dev.chareot.runtime.internal.messaging.Target;
import java.util.List;

/** A program's handle on a group. A per-JVM group is one with a single member. */
public record GroupHandle<P>(ChareCollection collection) implements Group<P> {
  @Override
  public int size() {
    return collection.layout().denseSize();
  }

  @Override
  public P at(int member) {
    return ChareProxy.proxy(Target.anyHolder(Address.dense(collection, member)));
  }

  @Override
  public P all() {
    return ChareProxy.proxy(new Target.All(collection));
  }

  @Override
  public <C extends Chare> C local(Class<C> type) {
    int processor = Caller.runningChare(collection.run()).processor();
    List<Chare> members = ((Layout.Fixed) collection.layout()).members();
    return type.cast(members.get(members.size() == 1 ? 0 : processor));
  }
}
