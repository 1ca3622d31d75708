package dev.chareot.machine.internal.slurm;

import dev.chareot.machine.internal.hosts.HostList;
import dev.chareot.machine.internal.topology.SwitchGraph;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Which switch is below which. Refuses a duplicate, an unknown child and a cycle. */
final class SwitchHierarchy {
  private static final int MAX_LEVELS = 64;

  private final List<SwitchDefinition> definitions;
  private final Map<String, Integer> byName = new HashMap<>();
  private final Map<String, List<Integer>> byLowerName = new HashMap<>();
  private final List<List<Integer>> children = new ArrayList<>();

  /** The levels that each switch heads; 0 until they are known. */
  private final int[] heights;

  private int cables;

  SwitchHierarchy(List<SwitchDefinition> definitions) {
    this.definitions = definitions;
    heights = new int[definitions.size()];
    IntStream.range(0, heights.length).forEach(this::register);
    definitions.forEach(parent -> children.add(childrenOf(parent)));
    IntStream.range(0, heights.length).forEach(number -> height(number, new ArrayList<>()));
  }

  private void register(int number) {
    SwitchDefinition definition = definitions.get(number);
    Integer earlier = byName.putIfAbsent(definition.name(), number);
    if (earlier != null) {
      throw definition.fault(
          definition + " is already defined at " + definitions.get(earlier).place());
    }
    byLowerName.computeIfAbsent(lower(definition.name()), name -> new ArrayList<>()).add(number);
  }

  private List<Integer> childrenOf(SwitchDefinition parent) {
    List<String> names = parent.children();
    cables += names.size();
    if (cables > HostList.MAX_NAMES) {
      throw parent.childFault("the file " + HostList.overLimit() + " under Switches");
    }
    return names.stream().map(name -> find(name, parent)).distinct().toList();
  }

  /** Letter case counts only where it tells two switches apart. */
  private int find(String name, SwitchDefinition parent) {
    List<Integer> alike = byLowerName.getOrDefault(lower(name), List.of());
    Integer exact = byName.get(name);
    if (exact == null && alike.size() != 1) {
      throw parent.childFault(
          "%s lists the unknown switch %s".formatted(parent, HostList.quote(name)));
    }
    return exact == null ? alike.get(0) : exact;
  }

  private int height(int number, List<Integer> above) {
    if (heights[number] > 0) {
      return heights[number];
    }
    if (above.contains(number)) {
      String cycle =
          above.stream()
              .skip(above.indexOf(number))
              .map(each -> definitions.get(each).name() + " > ")
              .collect(Collectors.joining("", "", definitions.get(number).name()));
      throw definitions
          .get(above.get(above.size() - 1))
          .childFault("switches form a cycle: " + cycle);
    }
    above.add(number);
    int below = 0;
    for (int child : children.get(number)) {
      below = Math.max(below, above.size() < MAX_LEVELS ? height(child, above) : MAX_LEVELS);
    }
    if (below >= MAX_LEVELS) {
      throw definitions
          .get(number)
          .childFault("there are over " + MAX_LEVELS + " levels of switches");
    }
    above.remove(above.size() - 1);
    heights[number] = below + 1;
    return heights[number];
  }

  /** The switches without a parent, those with the most levels first. */
  List<Integer> roots() {
    BitSet below = new BitSet();
    children.forEach(list -> list.forEach(below::set));
    return IntStream.range(0, heights.length)
        .filter(number -> !below.get(number))
        .boxed()
        .sorted(Comparator.comparingInt(number -> -heights[number]))
        .toList();
  }

  /** All switches depth first, so that the leaves below each are adjacent if they can be. */
  List<Integer> depthFirst() {
    Set<Integer> visited = new LinkedHashSet<>();
    roots().forEach(root -> visit(root, visited));
    return List.copyOf(visited);
  }

  private void visit(int number, Set<Integer> visited) {
    if (visited.add(number)) {
      children.get(number).forEach(child -> visit(child, visited));
    }
  }

  /** The lowest speed that is given counts as 1, and so does one that is not. */
  List<SwitchGraph.Switch> switches() {
    double[] speeds = definitions.stream().mapToDouble(SwitchDefinition::speed).toArray();
    double lowest = Arrays.stream(speeds).filter(speed -> speed > 0).min().orElse(1);
    return IntStream.range(0, speeds.length)
        .mapToObj(
            at ->
                new SwitchGraph.Switch(
                    definitions.get(at).name(), Math.max(1, speeds[at] / lowest), children.get(at)))
        .toList();
  }

  private static String lower(String name) {
    return name.toLowerCase(Locale.ROOT);
  }
}
