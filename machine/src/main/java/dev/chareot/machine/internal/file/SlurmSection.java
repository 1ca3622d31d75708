package dev.chareot.machine.internal.file;

import dev.chareot.machine.internal.hosts.NodeHosts;
import dev.chareot.machine.internal.slurm.SlurmTopology;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Makes a machine of Slurm's {@code topology.conf}, with the settings that the file cannot hold.
 */
final class SlurmSection {
  private static final String JOB = "topology.job";
  private static final String EXTENDS = "extends";
  private static final String JOB_VARIABLE = "SLURM_JOB_NODELIST";
  private static final int MAX_TRUNK = 1 << 16;

  /** The figures of a Slurm file, unless the setting {@code extends} names a preset. */
  private static final String DEFAULT_FIGURES = "slurm";

  private final String name;
  private final SlurmTopology topology;
  private final MachineFile file;

  SlurmSection(String name, SlurmTopology topology, MachineFile file) {
    this.name = name;
    this.topology = topology;
    this.file = file;
  }

  /**
   * Takes the job from an environment, unless a setting gives one.
   *
   * @return the settings that give the same machine without that environment
   */
  Map<String, String> adoptJob(Map<String, String> settings, Map<String, String> environment) {
    String hosts = environment.getOrDefault(JOB_VARIABLE, "");
    if (hosts.isBlank() || file.has(JOB)) {
      return settings;
    }
    file.set(JOB, hosts, JOB_VARIABLE);
    Map<String, String> withJob = new HashMap<>(settings);
    withJob.put(JOB, hosts);
    return withJob;
  }

  NodeLayout layout(int coresPerNode) {
    if (!file.has("description")) {
      file.set("description", "Slurm's tree of " + topology.summary(), name);
    }
    file.inherit(
        MachinePresets.file(
            file.has(EXTENDS) ? file.word(EXTENDS, MachinePresets.NAMES) : DEFAULT_FIGURES));
    List<String> hosts = topology.hosts();
    NodeHosts all = new NodeHosts(hosts);
    List<String> notes = new ArrayList<>();
    List<String> job = List.of();
    int[] nodes = IntStream.range(0, hosts.size()).toArray();
    if (!file.text(JOB).orElse("").isEmpty()) {
      job = file.hosts(JOB);
      nodes = nodesOf(job, all);
      notes.add(
          "the machine is the Slurm job's %d of the %d hosts in %s"
              .formatted(nodes.length, hosts.size(), name));
    }
    int trunk = file.whole("topology.trunk", 1, MAX_TRUNK, 1);
    return new NodeLayout(
        topology.routes(nodes, trunk, notes::add),
        coresPerNode,
        all.restrictedTo(nodes),
        job,
        List.copyOf(notes));
  }

  private int[] nodesOf(List<String> job, NodeHosts all) {
    List<String> missing = job.stream().filter(host -> all.nodesOf(host).isEmpty()).toList();
    if (!missing.isEmpty()) {
      String more = missing.size() == 1 ? "" : " (and " + (missing.size() - 1) + " more)";
      throw file.fault(
          JOB,
          "has the host %s%s, which is not in %s; add it there, or set %s to nothing for the whole file"
              .formatted(missing.get(0), more, name, JOB));
    }
    return job.stream()
        .flatMap(host -> all.nodesOf(host).stream())
        .mapToInt(Integer::intValue)
        .sorted()
        .distinct()
        .toArray();
  }
}
