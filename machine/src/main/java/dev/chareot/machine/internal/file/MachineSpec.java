package dev.chareot.machine.internal.file;

import dev.chareot.machine.internal.network.CostParameters;
import dev.chareot.machine.internal.topology.GridAxis;
import dev.chareot.machine.internal.topology.GridRoutes;
import dev.chareot.machine.internal.topology.NodeRoutes;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A checked description of a machine, as a user writes it. Only {@code local} has no costs. */
public record MachineSpec(
    String name,
    NodeRoutes routes,
    int coresPerNode,
    @Nullable CostParameters costs,
    MachineMetadata metadata,
    @Nullable Path file,
    Map<String, String> settings) {
  /** Reads {@code PRESET}, {@code PRESET:SIZE}, {@code FILE} or {@code FILE:SIZE}. */
  public static MachineSpec parse(String text, int coresPerNode, Map<String, String> settings) {
    if (coresPerNode < 1) {
      throw new IllegalArgumentException(
          "A node needs at least 1 core, not %d; use a count such as 1 or 4."
              .formatted(coresPerNode));
    }
    String spec = text.strip();
    String preset = spec.split(":", -1)[0].toLowerCase(Locale.ROOT);
    if (MachinePresets.NAMES.contains(preset)) {
      return of(spec, preset, MachinePresets.file(preset), coresPerNode, settings);
    }
    String path = isFile(spec) ? spec : spec.replaceFirst(":[^:]*$", "");
    if (!isFile(path)) {
      throw refusal(text, "is neither a torus nor a mesh, and names no preset or file");
    }
    return of(spec, path, HoconReader.read(Path.of(path)), coresPerNode, settings);
  }

  /** One node with the given number of cores. */
  public static MachineSpec local(int processors) {
    if (processors < 1 || processors > TopologySize.MAX_PROCESSORS) {
      throw new IllegalArgumentException(
          String.format(
              Locale.ROOT,
              "A local machine has from 1 to %,d processors, not %d.",
              TopologySize.MAX_PROCESSORS,
              processors));
    }
    NodeRoutes oneNode = new GridRoutes(List.of(new GridAxis(1, GridAxis.Kind.LINE)));
    return new MachineSpec(
        "local",
        oneNode,
        processors,
        null,
        MachineMetadata.read(new MachineFile("local")),
        null,
        Map.of());
  }

  /** The machine of a file or preset, named {@code source}, with which {@code spec} begins. */
  static MachineSpec of(
      String spec,
      String source,
      MachineFile file,
      int coresPerNode,
      Map<String, String> settings) {
    settings.forEach((key, value) -> file.set(key, value, spec));
    TopologySection topology = new TopologySection(file);
    Optional<TopologySize> inFile = topology.defaultSize();
    String suffix = spec.substring(source.length());
    if (suffix.isEmpty() ? inFile.isEmpty() : !suffix.matches(":[^:]+")) {
      throw refusal(spec, "needs one colon and then its sizes");
    }
    TopologySize size =
        suffix.isEmpty()
            ? inFile.orElseThrow()
            : TopologySize.parse(suffix.substring(1), fault -> refusal(spec, fault));
    if ((long) size.nodes() * coresPerNode > TopologySize.MAX_PROCESSORS) {
      throw refusal(spec, "with " + coresPerNode + " cores per node " + TopologySize.overLimit());
    }
    boolean preset = MachinePresets.NAMES.contains(source);
    String name = preset || !suffix.isEmpty() ? source + ":" + size : source;
    MachineSpec machine =
        new MachineSpec(
            name,
            topology.routes(size),
            coresPerNode,
            CostSectionReader.read(file),
            MachineMetadata.read(file),
            preset ? null : Path.of(source),
            Map.copyOf(settings));
    file.requireAllUsed();
    return machine;
  }

  private static boolean isFile(String path) {
    return new File(path).isFile();
  }

  private static IllegalArgumentException refusal(String text, String fault) {
    return new IllegalArgumentException(
        "The machine '%s' %s; write one such as torus:8x8x8 or mesh:16x16.".formatted(text, fault));
  }
}
