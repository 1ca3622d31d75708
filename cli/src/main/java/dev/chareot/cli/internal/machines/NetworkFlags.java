package dev.chareot.cli.internal.machines;

import dev.chareot.cli.internal.console.ConsoleStreams;
import dev.chareot.cli.internal.console.SpellingHints;
import dev.chareot.machine.Machine;
import java.io.File;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that override settings of a machine's file. */
final class NetworkFlags {
  @Option(
      names = "--model",
      paramLabel = "MODEL",
      description = "How messages share links: backlog (default) or fair, which is exact and slow.")
  @Nullable String model;

  @Option(
      names = "--registration",
      paramLabel = "POLICY",
      description = "copy, pin, pin-cache, odp or none (default: the machine's).")
  @Nullable String registration;

  @Option(
      names = "--processor-speed",
      paramLabel = "FACTOR",
      description = "A modelled processor's speed over this host's (default: 1).")
  @Nullable String speed;

  @Option(
      names = "--machine-option",
      paramLabel = "KEY=VALUE",
      description = "Replaces a setting of the machine's file; may be repeated.")
  Map<String, String> options = new LinkedHashMap<>();

  Map<String, String> settings() {
    Map<String, String> settings = new LinkedHashMap<>(options);
    Optional.ofNullable(model).ifPresent(value -> settings.put("links.contention", value));
    Optional.ofNullable(registration)
        .ifPresent(value -> settings.put("memory.registration", value));
    Optional.ofNullable(speed).ifPresent(value -> settings.put("processor.speed", value));
    return settings;
  }

  /**
   * The machine that a user named, with these settings and within any Slurm job. Prints its notes.
   *
   * @throws IllegalArgumentException with the nearest preset, if the name is near to one
   */
  Machine machine(String spec, int coresPerNode, ConsoleStreams streams) {
    try {
      Machine machine = Machine.parse(spec, coresPerNode, settings(), System.getenv());
      machine.notes().forEach(note -> streams.err().println("note: " + note));
      return machine;
    } catch (IllegalArgumentException refused) {
      String kind = spec.replaceFirst(":.*", "").strip();
      if (new File(kind).isFile()) {
        throw refused;
      }
      String fault = String.valueOf(refused.getMessage());
      throw new IllegalArgumentException(
          SpellingHints.hinted(fault, kind.toLowerCase(Locale.ROOT), Machine.presets()), refused);
    }
  }
}
