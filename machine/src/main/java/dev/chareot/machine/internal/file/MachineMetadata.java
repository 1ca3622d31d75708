package dev.chareot.machine.internal.file;

import java.util.OptionalDouble;

/** The description and the published figures in a machine file. The model uses none of them. */
public record MachineMetadata(
    String description, OptionalDouble latency, OptionalDouble bandwidth) {
  static MachineMetadata read(MachineFile file) {
    return new MachineMetadata(
        file.text("description").orElse(""),
        figure(file, "published.latency", QuantityKind.TIME),
        figure(file, "published.bandwidth", QuantityKind.RATE));
  }

  private static OptionalDouble figure(MachineFile file, String key, QuantityKind quantity) {
    return file.has(key)
        ? OptionalDouble.of(file.figure(key, quantity, 0))
        : OptionalDouble.empty();
  }
}
