package dev.chareot.runtime.internal.transport;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Carries batches of envelopes to workers, exactly once, in any order. */
public interface Transport {
  /** Sends a batch, which the caller must not use again. Any thread may call this. */
  void send(int worker, List<Envelope<?>> batch);

  /** The next batch for a worker, if one has arrived. Only that worker calls it. */
  @Nullable List<Envelope<?>> poll(int worker);

  /**
   * Whether a worker may keep the envelopes that it sends itself, or must pass them through here.
   */
  default boolean allowsLocalShortcut() {
    return true;
  }
}
