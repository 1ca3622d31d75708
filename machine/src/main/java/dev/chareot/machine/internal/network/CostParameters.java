package dev.chareot.machine.internal.network;

/**
 * The parameters of the network model, in seconds, bytes and bytes per second. A rate or a limit
 * that does not apply is infinite. The names are those of a machine file, which docs/machines.md
 * explains.
 */
public record CostParameters(
    Links links, Node node, Cores cores, Processor processor, Protocol protocol, Memory memory) {
  public static final double UNLIMITED = Double.POSITIVE_INFINITY;

  /** How messages share a link. */
  public enum Contention {
    BACKLOG,
    FAIR
  }

  /** How a buffer is registered, so that the network interface can read or write it. */
  public enum Registration {
    NONE,
    COPY,
    PIN,
    PIN_CACHE,
    ODP
  }

  public record Links(
      double bandwidth, double latency, double payload, double header, Contention contention) {
    double wireBytes(double bytes) {
      return bytes + header * Math.max(1, Math.ceil(bytes / payload));
    }

    /** Wire bytes for each byte of a long message. */
    double inflation() {
      return 1 + header / payload;
    }
  }

  public record Node(double bandwidth, double latency) {}

  public record Cores(double overhead, double latency, double bandwidth) {}

  public record Processor(double speed, double send, double receive, double copy, double local) {}

  /** A {@code pio} rate of 0 means that there is no programmed I/O. */
  public record Protocol(double eagerLimit, double pio, double dmaSetup) {}

  /** An infinite {@code prefetch} means that there is none. */
  public record Memory(
      Registration registration,
      double copy,
      double buffer,
      double pin,
      double pinRate,
      double lookup,
      double cache,
      double fault,
      double prefetch,
      double reuse) {}
}
