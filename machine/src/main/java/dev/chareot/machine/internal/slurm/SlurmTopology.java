package dev.chareot.machine.internal.slurm;

import dev.chareot.machine.internal.hosts.HostList;
import dev.chareot.machine.internal.hosts.NodeHosts;
import dev.chareot.machine.internal.topology.NodeRoutes;
import dev.chareot.machine.internal.topology.SwitchGraph;
import dev.chareot.machine.internal.topology.SwitchGraphRoutes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The switches and hosts of a {@code topology.conf}. Hosts are numbered depth first. */
public final class SlurmTopology {
  private static final Pattern MARK =
      Pattern.compile("(?im)^[\\h\\uFEFF]*+(SwitchName|BlockName|BlockSizes|RingName)\\h*+[=\\\\]");
  private static final Pattern YAML = Pattern.compile("(?m)^\\h*+-\\h++topology\\h*+:");

  private final String file;
  private final SwitchHierarchy hierarchy;
  private final List<SwitchGraph.Switch> switches;
  private final List<String> hosts = new ArrayList<>();
  private final List<SortedSet<Integer>> leavesOfHost = new ArrayList<>();

  /** Reads a text that {@link #isOne} recognises. */
  public SlurmTopology(String file, String text) {
    this.file = file;
    if (!MARK.matcher(text).find()) {
      throw new IllegalArgumentException(
          file
              + ": Slurm's topology.yaml cannot be read; save what 'scontrol show topology' prints.");
    }
    List<SwitchDefinition> definitions = SwitchDefinition.readAll(file, text);
    hierarchy = new SwitchHierarchy(definitions);
    switches = hierarchy.switches();
    readHosts(definitions);
    if (hosts.isEmpty()) {
      throw new IllegalArgumentException(file + ": no switch has any Nodes.");
    }
    if (leavesOfHost.stream().map(List::copyOf).distinct().count()
        > SwitchDefinition.MAX_SWITCHES) {
      throw new IllegalArgumentException(
          "%s: its nodes are on over %d different sets of switches."
              .formatted(file, SwitchDefinition.MAX_SWITCHES));
    }
  }

  /** Whether a text is one of Slurm's topology files, and not HOCON. */
  public static boolean isOne(String text) {
    return MARK.matcher(text).find() || YAML.matcher(text).find();
  }

  private void readHosts(List<SwitchDefinition> definitions) {
    Map<String, Integer> numbers = new HashMap<>();
    int cables = 0;
    for (int leaf : hierarchy.depthFirst()) {
      List<String> names = definitions.get(leaf).hosts();
      cables += names.size();
      if (cables > HostList.MAX_NAMES) {
        throw definitions.get(leaf).fault("the file " + HostList.overLimit() + " under Nodes");
      }
      for (String name : names) {
        int host = numbers.computeIfAbsent(NodeHosts.canonical(name), unused -> hosts.size());
        if (host == hosts.size()) {
          hosts.add(name);
          leavesOfHost.add(new TreeSet<>());
        }
        leavesOfHost.get(host).add(leaf);
      }
    }
  }

  public List<String> hosts() {
    return List.copyOf(hosts);
  }

  /** Such as {@code 18 hosts under 4 switches}. */
  public String summary() {
    return hosts.size()
        + (hosts.size() == 1 ? " host under " : " hosts under ")
        + switches.size()
        + (switches.size() == 1 ? " switch" : " switches");
  }

  /**
   * The routes between some hosts. If no one network reaches them all, a switch is added above the
   * networks, and {@code notes} is told.
   *
   * @param trunk how many cables a link between two switches stands for
   */
  public NodeRoutes routes(int[] nodes, double trunk, Consumer<String> notes) {
    List<List<Integer>> leaves =
        Arrays.stream(nodes).mapToObj(node -> List.copyOf(leavesOfHost.get(node))).toList();
    SwitchGraph graph = new SwitchGraph(switches);
    List<Integer> roots = rootsToJoin(graph.components(), leaves);
    if (!roots.isEmpty()) {
      notes.accept(
          "%s: no switch joins the hosts' %d networks, so the model adds one above them"
              .formatted(file, roots.size()));
      List<SwitchGraph.Switch> joined = new ArrayList<>(switches);
      joined.add(new SwitchGraph.Switch("(top)", 1, roots));
      graph = new SwitchGraph(joined);
    }
    return new SwitchGraphRoutes(
        graph, Arrays.stream(nodes).mapToObj(hosts::get).toList(), leaves, trunk);
  }

  /** One root of each network that the hosts are on; none if all are on one. */
  private List<Integer> rootsToJoin(int[] networkOf, List<List<Integer>> leaves) {
    Set<Integer> used = new HashSet<>();
    Set<Integer> common = Arrays.stream(networkOf).boxed().collect(Collectors.toSet());
    for (List<Integer> own : Set.copyOf(leaves)) {
      Set<Integer> networks = own.stream().map(leaf -> networkOf[leaf]).collect(Collectors.toSet());
      used.addAll(networks);
      common.retainAll(networks);
    }
    List<Integer> roots = new ArrayList<>();
    for (int root : hierarchy.roots()) {
      if (common.isEmpty() && used.remove(networkOf[root])) {
        roots.add(root);
      }
    }
    return roots;
  }
}
