package dev.chareot.runtime.observation;

import dev.chareot.runtime.NodeSet;
import java.util.List;

/**
 * Where the JVMs of a run sit, and what was measured between them.
 *
 * @param jvms in the order of their workers, so the leader comes first. It is empty for a lone JVM
 *     that runs the whole machine
 * @param links empty if the run had no use for their figures
 */
public record ClusterLayout(List<Jvm> jvms, List<Link> links) {
  /** The layout of a lone JVM that runs the whole machine. */
  public static final ClusterLayout NONE = new ClusterLayout(List.of(), List.of());

  /** Copies the lists. */
  public ClusterLayout {
    jvms = List.copyOf(jvms);
    links = List.copyOf(links);
  }

  /**
   * One JVM.
   *
   * @param host the address that it listens at, or {@code localhost} for loopback and for none
   * @param port 0 if it has none
   * @param workers those that it runs
   * @param idleWorkers those that it offered besides, for which it has no processors
   * @param nodes those of the named machine on which it has processors; none if no machine is named
   */
  public record Jvm(String host, int port, int workers, int idleWorkers, NodeSet nodes) {}

  /**
   * The measured figures of a connection from one JVM to another, on one host or two.
   *
   * @param latencySeconds half the quickest round trip of an empty message
   */
  public record Link(String fromHost, String toHost, double latencySeconds, double bytesPerSecond) {
    /** Whether both JVMs are on one host. */
    public boolean withinHost() {
      return fromHost.equals(toHost);
    }
  }
}
