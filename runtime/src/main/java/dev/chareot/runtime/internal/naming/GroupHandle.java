package dev.chareot.runtime.internal.naming;

import dev.chareot.runtime.Chare;
import dev.chareot.runtime.Group;
import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.TypeTag;
import dev.chareot.runtime.internal.messaging.Caller;
import dev.chareot.runtime.internal.messaging.ChareProxy;
import dev.chareot.runtime.internal.messaging.Target;
import dev.chareot.runtime.internal.run.Run;

/** A program's handle on a group. */
@TypeTag("chareot.group-handle")
public record GroupHandle<P>(@MemberTag(1) ChareCollection collection) implements Group<P> {
  @Override
  public int size() {
    Run run = collection.run();
    Layout.Fixed group = (Layout.Fixed) collection.layout();
    // A program that is run again must see the size that it saw, though the group has grown.
    return Caller.current().workerOf(run) == null
        ? run.attempt().premise().groupSize(group.perJvm(), run.journal().askSize())
        : group.denseSize();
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
    Run run = collection.run();
    int processor = Caller.runningChare(run).processor();
    Layout.Fixed group = (Layout.Fixed) collection.layout();
    int member = group.perJvm() ? run.roster().jvmOf(run.workerOf(processor)) : processor;
    return type.cast(group.members().get(member));
  }
}
