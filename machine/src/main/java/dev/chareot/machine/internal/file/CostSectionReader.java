package dev.chareot.machine.internal.file;

import static dev.chareot.machine.internal.file.QuantityKind.FACTOR;
import static dev.chareot.machine.internal.file.QuantityKind.RATE;
import static dev.chareot.machine.internal.file.QuantityKind.SIZE;
import static dev.chareot.machine.internal.file.QuantityKind.TIME;
import static dev.chareot.machine.internal.network.CostParameters.UNLIMITED;

import dev.chareot.machine.internal.network.CostParameters;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * Reads the {@link CostParameters} of a machine file. A cost that the file leaves out is zero,
 * except for memory registration, which has typical defaults.
 */
final class CostSectionReader {
  // UCX's estimates of pinning, 16 us and 0.06 ns a byte, and of a look-up in its cache.
  private static final double PIN_SECONDS = 16e-6;
  private static final double PIN_RATE = 1 / 0.06e-9;
  private static final double LOOKUP_SECONDS = 50e-9;

  private static final double FAULT_SECONDS = 0.2e-3;
  private static final double COPY_RATE = 5e9;
  private static final double BUFFER_BYTES = 1 << 20;
  private static final double CACHE_BYTES = 256 << 20;

  private final MachineFile file;

  private CostSectionReader(MachineFile file) {
    this.file = file;
  }

  static CostParameters read(MachineFile file) {
    CostSectionReader sections = new CostSectionReader(file);
    return new CostParameters(
        sections.links(),
        sections.node(),
        sections.cores(),
        sections.processor(),
        sections.protocol(),
        sections.memory());
  }

  private CostParameters.Links links() {
    if (!file.has("links.bandwidth")) {
      throw file.fault("links.bandwidth", "is missing");
    }
    return new CostParameters.Links(
        rate("links.bandwidth"),
        time("links.latency"),
        positive("links.packet-payload", SIZE, UNLIMITED),
        file.figure("links.packet-header", SIZE, 0),
        choice("links.contention", CostParameters.Contention.BACKLOG));
  }

  private CostParameters.Node node() {
    return new CostParameters.Node(rate("node.bandwidth"), time("node.latency"));
  }

  private CostParameters.Cores cores() {
    return new CostParameters.Cores(
        time("cores.overhead"), time("cores.latency"), rate("cores.bandwidth"));
  }

  private CostParameters.Processor processor() {
    return new CostParameters.Processor(
        positive("processor.speed", FACTOR, 1),
        time("processor.send"),
        time("processor.receive"),
        rate("processor.copy"),
        time("processor.local"));
  }

  private CostParameters.Protocol protocol() {
    return new CostParameters.Protocol(
        file.figure("protocol.eager-limit", SIZE, UNLIMITED),
        positive("protocol.pio", RATE, 0),
        time("protocol.dma-setup"));
  }

  private CostParameters.Memory memory() {
    double reuse = file.figure("memory.reuse", FACTOR, 1);
    if (reuse > 1) {
      throw file.fault("memory.reuse", "is a share, from 0 to 1");
    }
    return new CostParameters.Memory(
        choice("memory.registration", CostParameters.Registration.NONE),
        positive("memory.copy", RATE, COPY_RATE),
        file.figure("memory.buffer", SIZE, BUFFER_BYTES),
        file.figure("memory.pin", TIME, PIN_SECONDS),
        positive("memory.pin-rate", RATE, PIN_RATE),
        file.figure("memory.lookup", TIME, LOOKUP_SECONDS),
        file.figure("memory.cache", SIZE, CACHE_BYTES),
        file.figure("memory.fault", TIME, FAULT_SECONDS),
        file.figure("memory.prefetch", TIME, UNLIMITED),
        reuse);
  }

  private double time(String key) {
    return file.figure(key, TIME, 0);
  }

  private double rate(String key) {
    return positive(key, RATE, UNLIMITED);
  }

  private double positive(String key, QuantityKind quantity, double otherwise) {
    double figure = file.figure(key, quantity, otherwise);
    if (file.has(key) && figure < 1 / MachineFile.MAX_FIGURE) {
      throw file.fault(key, "must be above 0");
    }
    return figure;
  }

  private <E extends Enum<E>> E choice(String key, E otherwise) {
    E[] values = otherwise.getDeclaringClass().getEnumConstants();
    List<String> words = new ArrayList<>();
    for (E value : values) {
      words.add(value.name().toLowerCase(Locale.ROOT).replace('_', '-'));
    }
    return file.has(key) ? values[words.indexOf(file.word(key, words))] : otherwise;
  }
}
