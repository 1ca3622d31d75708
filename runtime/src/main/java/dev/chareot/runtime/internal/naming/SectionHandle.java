package dev.chareot.runtime.internal.naming;

import dev.chareot.runtime.Callback;
import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.NoCopy;
import dev.chareot.runtime.Reducer;
import dev.chareot.runtime.Section;
import dev.chareot.runtime.TypeTag;
import dev.chareot.runtime.internal.messaging.Caller;
import dev.chareot.runtime.internal.messaging.ChareProxy;
import dev.chareot.runtime.internal.messaging.Target;
import dev.chareot.runtime.internal.worker.Resident;
import dev.chareot.runtime.internal.worker.Worker;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A program's handle on a section. It carries its members, so no worker has to be told of it.
 *
 * @param id tells apart sections with the same members
 */
@TypeTag("chareot.section-handle")
@NoCopy
public record SectionHandle<P>(@MemberTag(1) long id, @MemberTag(2) Members members)
    implements Section<P> {
  static <P> Section<P> of(ChareCollection collection, List<Address> addresses) {
    Members.Builder members = new Members.Builder(collection);
    Set<Address> seen = new HashSet<>();
    for (Address address : addresses) {
      if (!seen.add(address)) {
        throw new IllegalArgumentException("a section names " + address + " twice");
      }
      members.add(address);
    }
    Worker worker = Caller.current().workerOf(collection.run());
    long id = worker == null ? -collection.run().journal().nextSerial() : worker.serials().next();
    return new SectionHandle<>(id, members.build());
  }

  @Override
  public int size() {
    return members.size();
  }

  @Override
  public P all() {
    return ChareProxy.proxy(new Target.Some(this));
  }

  @Override
  public <T> void contribute(int tag, Reducer<T> reducer, T value, Callback<T> callback) {
    Resident contributor = Caller.runningChare(members.collection().run());
    if (!admits(contributor)) {
      throw new IllegalStateException(contributor + " is not in this " + this);
    }
    Caller.workerRunning(contributor).reductions().contribute(this, tag, reducer, value, callback);
  }

  /** Only the simulator spends a search of the members on each contribution. */
  private boolean admits(Resident chare) {
    return members.collection().run().inspector() == null
        ? chare.collection().equals(members.collection())
        : IntStream.range(0, size()).mapToObj(members::get).anyMatch(chare.address()::equals);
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
