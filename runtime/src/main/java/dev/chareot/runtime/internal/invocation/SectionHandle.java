package dev.chareot.runtime.internal.invocation;

import dev.chareot.runtime.Callback;
import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.NoCopy;
import dev.chareot.runtime.Reducer;
import dev.chareot.runtime.Section;
import dev.chareot.runtime.TypeTag;
import dev.chareot.runtime.internal.model.ChareAddress;
import dev.chareot.runtime.internal.model.ChareCollection;
import dev.chareot.runtime.internal.model.MemberList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A program's handle on a section. It carries its members, so no worker has to be told of it.
 *
 * @param id tells apart sections with the same members
 */
@NoCopy
@TypeTag("chareot.section-handle")
public record SectionHandle<P>(@MemberTag(1) long id, @MemberTag(2) MemberList members)
    implements Section<P> {
  static <P> Section<P> of(ChareCollection collection, List<ChareAddress> addresses) {
    MemberList.Builder members = new MemberList.Builder(collection);
    Set<ChareAddress> seen = new HashSet<>();
    for (ChareAddress address : addresses) {
      if (!seen.add(address)) {
        throw new IllegalArgumentException("a section names " + address + " twice");
      }
      members.add(address);
    }
    return new SectionHandle<>(CallScope.of(collection).context().nextSerial(), members.build());
  }

  @Override
  public int size() {
    return members.size();
  }

  @Override
  public P all() {
    return ChareProxy.proxy(new ProxyTarget.Some(this));
  }

  @Override
  public <T> void contribute(int tag, Reducer<T> reducer, T value, Callback<T> callback) {
    CallScope.of(members.collection()).context().contribute(this, tag, reducer, value, callback);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof SectionHandle<?> section && id == section.id;
  }

  @Override
  public int hashCode() {
    return Long.hashCode(id);
  }

  @Override
  public String toString() {
    return "section of " + members.collection();
  }
}
