package dev.chareot.machine.internal.network;

/**
 * Simulates the sending of messages between processors.
 *
 * <p>As in LogGP, a processor pays an overhead for each message and a copy for each byte. The
 * copies run while the bytes are on the wire, so the slowest of sender, links and receiver sets the
 * pace.
 */
public final class LogGpTransport {
  private final NetworkFabric fabric;
  private final CostParameters costs;
  private final MemoryRegistrationModel registrations;
  private final NetworkEventQueue events = new NetworkEventQueue();
  private final ProcessorClocks processors;
  private final LinkSharing sharing;

  public LogGpTransport(NetworkFabric fabric, MemoryRegistrationModel registrations) {
    this.fabric = fabric;
    this.registrations = registrations;
    costs = fabric.costs();
    processors = new ProcessorClocks(fabric.processors(), events);
    sharing =
        costs.links().contention() == CostParameters.Contention.FAIR
            ? new FairSharing(fabric, events)
            : new BacklogSharing(fabric, events);
  }

  public NetworkEventQueue events() {
    return events;
  }

  public ProcessorClocks processors() {
    return processors;
  }

  /**
   * Sends a message when its processor has done what it has queued. {@code receipt} runs when the
   * receiving is queued, so whatever it queues on the receiving processor follows at once.
   */
  public void send(EndpointBuffer from, EndpointBuffer to, double bytes, Runnable receipt) {
    if (from.processor() == to.processor()) {
      events.at(processors.spend(from.processor(), costs.processor().local()), receipt);
    } else if (fabric.shareMemory(from.processor(), to.processor())) {
      sendWithinNode(from.processor(), to.processor(), bytes, receipt);
    } else {
      new Transfer(from, to, bytes, receipt).send();
    }
  }

  private void sendWithinNode(int from, int to, double bytes, Runnable receipt) {
    CostParameters.Cores cores = costs.cores();
    events.at(
        processors.spend(from, cores.overhead()) + cores.latency(),
        () -> {
          processors.spend(to, cores.overhead() + bytes / cores.bandwidth());
          receipt.run();
        });
  }

  /** Programmed I/O is used while it takes no longer than starting a DMA and waiting for it. */
  private boolean usesPio(double bytes) {
    CostParameters.Protocol protocol = costs.protocol();
    double rate = Math.min(costs.node().bandwidth(), costs.links().bandwidth());
    return protocol.pio() > 0 && bytes / protocol.pio() <= protocol.dmaSetup() + bytes / rate;
  }

  /** A message between nodes. */
  private final class Transfer {
    private final EndpointBuffer from;
    private final EndpointBuffer to;
    private final double bytes;
    private final Runnable receipt;
    private final double latency;
    private final boolean pio;
    private double receiverSeconds;
    private double receiverStart;
    private double lastByteWritten;

    Transfer(EndpointBuffer from, EndpointBuffer to, double bytes, Runnable receipt) {
      this.from = from;
      this.to = to;
      this.bytes = bytes;
      this.receipt = receipt;
      latency = fabric.latency(from.processor(), to.processor());
      pio = usesPio(bytes);
    }

    void send() {
      MemoryRegistrationModel.RegistrationCost source =
          pio ? MemoryRegistrationModel.RegistrationCost.FREE : registrations.prepare(from, bytes);
      MemoryRegistrationModel.RegistrationCost sink =
          pio ? MemoryRegistrationModel.RegistrationCost.FREE : registrations.prepare(to, bytes);
      double copy = bytes / (pio ? costs.protocol().pio() : costs.processor().copy());
      double ready = processors.spend(from.processor(), costs.processor().send() + source.before());
      processors.spend(from.processor(), copy + source.during());
      double departure = ready + protocolDelay() + sink.before();
      lastByteWritten = departure + copy + source.during();
      receiverStart = departure - sink.before() + latency;
      receiverSeconds = sink.before() + copy + sink.during();
      events.at(departure, this::depart);
    }

    /** A rendezvous asks first and waits for the answer, which takes two empty messages. */
    private double protocolDelay() {
      double setup = pio ? 0 : costs.protocol().dmaSetup();
      if (bytes <= costs.protocol().eagerLimit()) {
        return setup;
      }
      double ends = costs.processor().send() + costs.processor().receive();
      return setup + 2 * ends + latency + fabric.latency(to.processor(), from.processor());
    }

    private void depart() {
      countInFlight(1);
      sharing.carry(from.processor(), to.processor(), bytes, latency, this::arrive);
    }

    private void arrive() {
      if (events.now() < lastByteWritten + latency) {
        events.at(lastByteWritten + latency, this::arrive);
        return;
      }
      countInFlight(-1);
      processors.spendSince(to.processor(), receiverStart, receiverSeconds);
      processors.spend(to.processor(), costs.processor().receive());
      receipt.run();
    }

    private void countInFlight(int change) {
      if (!pio) {
        registrations.inFlight(from, bytes, change);
        registrations.inFlight(to, bytes, change);
      }
    }
  }
}
