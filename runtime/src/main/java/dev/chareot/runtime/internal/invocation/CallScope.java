package dev.chareot.runtime.internal.invocation;

import dev.chareot.runtime.internal.model.ChareAddress;
import dev.chareot.runtime.internal.model.ChareCollection;
import dev.chareot.runtime.internal.serialization.DeepCopier;
import dev.chareot.runtime.internal.serialization.SerializerRegistry;

/**
 * The services that all the proxies and handles of one run share. Any thread may use it.
 *
 * @param program the context of every caller that is not one of the run's workers
 */
public record CallScope(
    SerializerRegistry types, DeepCopier copier, Interceptor interceptor, CallContext program) {
  public static CallScope of(ChareCollection collection) {
    return EntryInterface.of(collection).scope();
  }

  /** The context of whoever is calling on this thread. */
  public CallContext context() {
    return CallingThread.current().contextIn(this);
  }

  /** The address of a map's chare, with its own copy of the key. */
  public ChareAddress addressOf(ChareCollection map, Object key) {
    if (key.getClass().isArray()) {
      throw new IllegalArgumentException("an array cannot be a key; use Index.of or a record");
    }
    return ChareAddress.keyed(map, copier.copy(key));
  }
}
