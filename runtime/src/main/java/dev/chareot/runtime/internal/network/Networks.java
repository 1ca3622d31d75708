package dev.chareot.runtime.internal.network;

import java.net.InetSocketAddress;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Founds or joins a cluster. */
@SuppressWarnings("DoNotCallSuggester")
public final class Networks {
  private Networks() {}

  /** Founds a cluster at an address; port 0 picks one. */
  public static Network lead(
      InetSocketAddress address, @Nullable Path keys, Network.Listener listener) {
    throw new UnsupportedOperationException("clusters are not available yet");
  }

  /** Joins a cluster, and returns once admitted. */
  public static Network join(
      InetSocketAddress leader,
      @Nullable InetSocketAddress own,
      @Nullable Path keys,
      Network.Listener listener) {
    throw new UnsupportedOperationException("clusters are not available yet");
  }
}
