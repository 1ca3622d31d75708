package dev.chareot.runtime.internal.invocation;

import dev.chareot.runtime.Callback;
import dev.chareot.runtime.Chare;
import dev.chareot.runtime.Reducer;
import dev.chareot.runtime.internal.model.ChareAddress;
import dev.chareot.runtime.internal.model.CollectionLayout;

/** What the handles of collections need from their caller, which is a worker or the program. */
public interface CallContext extends MessageSink {
  void insert(ChareAddress address, Chare chare);

  /** A number that no other caller draws. */
  long nextSerial();

  int sizeOf(CollectionLayout.Fixed group);

  /**
   * The processor of the chare that is running.
   *
   * @throws IllegalStateException if none is
   */
  int runningProcessor();

  /**
   * The JVM of the chare that is running.
   *
   * @throws IllegalStateException if none is
   */
  int runningJvm();

  /**
   * Adds the running chare's value to a reduction over a section.
   *
   * @throws IllegalStateException if none is running
   */
  <T> void contribute(
      SectionHandle<?> section, int tag, Reducer<T> reducer, T value, Callback<T> callback);
}
