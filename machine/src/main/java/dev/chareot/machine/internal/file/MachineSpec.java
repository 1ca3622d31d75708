package dev.chareot.machine.internal.file;

import dev.chareot.machine.MeasuredCluster;
import dev.chareot.machine.internal.hosts.NodeHosts;
import dev.chareot.machine.internal.network.CostParameters;
import dev.chareot.machine.internal.slurm.SlurmTopology;
import dev.chareot.machine.internal.topology.GridAxis;
import dev.chareot.machine.internal.topology.GridRoutes;
import dev.chareot.machine.internal.topology.NodeRoutes;
import java.io.File;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A checked description of a machine, as a user writes it. Only {@code local} has no costs.
 *
 * @param suffix what followed the source in the machine's name: a colon and a size, or nothing
 */
public record MachineSpec(
    String name,
    NodeLayout layout,
    @Nullable CostParameters costs,
    MachineMetadata metadata,
    MachineSource source,
    String suffix,
    Map<String, String> settings) {
  private static final String LOCAL = "local";

  /** Reads {@code PRESET}, {@code PRESET:SIZE}, {@code FILE} or {@code FILE:SIZE}. */
  public static MachineSpec parse(
      String text,
      int coresPerNode,
      Map<String, String> settings,
      Map<String, String> environment) {
    if (coresPerNode < 1) {
      throw new IllegalArgumentException(
          "A node needs at least 1 core, not %d; use a count such as 1 or 4."
              .formatted(coresPerNode));
    }
    String spec = text.strip();
    String preset = spec.split(":", -1)[0].toLowerCase(Locale.ROOT);
    if (MachinePresets.NAMES.contains(preset)) {
      return of(spec, MachineSource.preset(preset), coresPerNode, settings);
    }
    String path = isFile(spec) ? spec : spec.replaceFirst(":[^:]*$", "");
    if (!isFile(path)) {
      throw refusal(text, "is neither a torus nor a mesh, and names no preset or file");
    }
    return of(spec, MachineSource.read(path), coresPerNode, settings, environment);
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
    MachineSource source = new MachineSource(LOCAL, null, null, () -> new MachineFile(LOCAL));
    return new MachineSpec(
        source.name(),
        new NodeLayout(oneNode, processors, NodeHosts.NONE),
        null,
        MachineMetadata.read(source.opener().get()),
        source,
        "",
        Map.of());
  }

  /** The machine of the file that describes a cluster. */
  public static MachineSpec cluster(MeasuredCluster cluster) {
    String name = ClusterSection.KIND;
    return of(name, MachineSource.ofText(name, null, ClusterFileWriter.text(cluster)), 1, Map.of());
  }

  /** A machine from the parts of an earlier one, with the text of its file if it had one. */
  public static MachineSpec again(
      String source,
      @Nullable String text,
      String suffix,
      int coresPerNode,
      Map<String, String> settings) {
    if (text != null) {
      return of(source + suffix, MachineSource.ofText(source, null, text), coresPerNode, settings);
    }
    if (source.equals(LOCAL)) {
      return local(coresPerNode);
    }
    if (!MachinePresets.NAMES.contains(source)) {
      throw refusal(source, "names no preset");
    }
    return of(source + suffix, MachineSource.preset(source), coresPerNode, settings);
  }

  /** The same machine with further settings, which take the place of earlier ones. */
  public MachineSpec with(Map<String, String> changes) {
    Map<String, String> merged = new HashMap<>(settings);
    merged.keySet().removeIf(key -> changes.keySet().stream().anyMatch(key::equalsIgnoreCase));
    merged.putAll(changes);
    return of(source.name() + suffix, source, layout.coresPerNode(), merged);
  }

  /** The machine of a source, with whose name {@code spec} begins. */
  static MachineSpec of(
      String spec, MachineSource source, int coresPerNode, Map<String, String> settings) {
    return of(spec, source, coresPerNode, settings, Map.of());
  }

  private static MachineSpec of(
      String spec,
      MachineSource source,
      int coresPerNode,
      Map<String, String> given,
      Map<String, String> environment) {
    MachineFile file = source.opener().get();
    given.forEach((key, value) -> file.set(key, value, spec));
    Optional<SlurmTopology> slurm = source.slurm();
    Map<String, String> settings = given;
    String suffix = spec.substring(source.name().length());
    String name = source.name();
    NodeLayout layout;
    if (slurm.isPresent()) {
      requireNoSize(spec, suffix);
      SlurmSection section = new SlurmSection(name, slurm.get(), file);
      settings = section.adoptJob(given, environment);
      layout = section.layout(coresPerNode);
      requireWithinLimit(spec, layout.routes().nodes(), coresPerNode);
    } else if (new TopologySection(file).isCluster()) {
      requireNoSize(spec, suffix);
      ClusterSection cluster = new ClusterSection(file);
      name = cluster.name();
      layout = cluster.layout(coresPerNode);
    } else {
      TopologySection topology = new TopologySection(file);
      TopologySize size = sizeOf(spec, suffix, topology.defaultSize());
      requireWithinLimit(spec, size.nodes(), coresPerNode);
      suffix = source.text() == null || !suffix.isEmpty() ? ":" + size : "";
      name += suffix;
      layout = topology.layout(size, coresPerNode);
    }
    MachineSpec machine =
        new MachineSpec(
            name,
            layout,
            CostSectionReader.read(file),
            MachineMetadata.read(file),
            source,
            suffix,
            Map.copyOf(settings));
    file.requireAllUsed();
    return machine;
  }

  private static TopologySize sizeOf(String spec, String suffix, Optional<TopologySize> inFile) {
    if (suffix.isEmpty() ? inFile.isEmpty() : !suffix.matches(":[^:]+")) {
      throw refusal(spec, "needs one colon and then its sizes");
    }
    return suffix.isEmpty()
        ? inFile.orElseThrow()
        : TopologySize.parse(suffix.substring(1), fault -> refusal(spec, fault));
  }

  private static void requireWithinLimit(String spec, int nodes, int coresPerNode) {
    if ((long) nodes * coresPerNode > TopologySize.MAX_PROCESSORS) {
      throw refusal(spec, "with " + coresPerNode + " cores per node " + TopologySize.overLimit());
    }
  }

  private static void requireNoSize(String spec, String suffix) {
    if (!suffix.isEmpty()) {
      throw new IllegalArgumentException(
          "The machine '%s' takes no size, since its file lists its nodes.".formatted(spec));
    }
  }

  private static boolean isFile(String path) {
    return new File(path).isFile();
  }

  private static IllegalArgumentException refusal(String text, String fault) {
    return new IllegalArgumentException(
        "The machine '%s' %s; write one such as torus:8x8x8 or mesh:16x16.".formatted(text, fault));
  }
}
