package dev.chareot.runtime.internal.program;

import dev.chareot.runtime.internal.transport.Envelope;

/** What has to happen, around the program's sends and waits, to the things that it has made. */
public interface SetupHooks {
  /** Starts the collections that have been kept back. The first call ends the program's setup. */
  void startCollections();

  /**
   * The program is about to send, so the read-only values that it has made may no longer change.
   */
  void sealValues();

  /** An envelope is about to leave. Returns once every JVM has all that the program has made. */
  void shareDefinitions();

  /** A replay has dropped a send, which may have been the last before its checkpoint. */
  void sendDropped(Envelope<?> envelope);

  /**
   * The program is about to wait. Nothing runs during a replay, so a wait in one would never end.
   */
  void requireCaughtUp();
}
