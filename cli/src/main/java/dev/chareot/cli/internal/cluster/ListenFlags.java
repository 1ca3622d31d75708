package dev.chareot.cli.internal.cluster;

import dev.chareot.cli.internal.console.SocketAddresses;
import dev.chareot.runtime.Settings;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say where a JVM of a cluster listens, and with which keys. */
public final class ListenFlags {
  @Option(
      names = "--listen",
      paramLabel = "[HOST:]PORT",
      description = "Where other JVMs reach this one; without a host, loopback. Port 0 picks one.")
  @Nullable String listen;

  @Option(
      names = "--keys",
      paramLabel = "DIR",
      description =
          "The cluster's keys, from 'chareot keys' (default: your own, in ~/.chareot/keys).")
  @Nullable Path keys;

  /** The line that says how to join a leader, which waits for so many JVMs. */
  public String invitation(InetSocketAddress leader, int awaited) {
    return "cluster: %s may join with: chareot join %s%s"
        .formatted(
            awaited > 0 ? "waiting for " + awaited + " more; they" : "others",
            SocketAddresses.text(leader),
            keys == null ? "" : " --keys " + keys);
  }

  /** Puts what was given into the settings. */
  public void applyTo(Settings settings) {
    if (listen != null) {
      settings.listen(SocketAddresses.parse("--listen", listen));
    }
    if (keys != null) {
      settings.keys(keys);
    }
  }
}
