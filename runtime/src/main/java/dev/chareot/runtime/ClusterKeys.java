package dev.chareot.runtime;

import dev.chareot.runtime.internal.network.KeyFile;
import java.nio.file.Path;

/** The keys with which the JVMs of a cluster know each other and encrypt what they send. */
public final class ClusterKeys {
  private ClusterKeys() {}

  /**
   * Makes new keys in a folder, readable by their owner alone. Every JVM of the cluster needs that
   * folder or a copy, and whoever has one can join.
   *
   * @throws BadInputException if the folder holds keys already, or cannot be written
   */
  public static void create(Path folder) {
    KeyFile.create(folder);
  }
}
