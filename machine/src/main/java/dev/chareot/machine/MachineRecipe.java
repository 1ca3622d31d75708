package dev.chareot.machine;

import dev.chareot.machine.internal.file.MachineSpec;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Plain data from which a machine is built again, in a JVM that lacks its file. Equal recipes give
 * equal machines.
 *
 * @param source the name of a preset, of a file or of a real machine's kind
 * @param text that of the file; null for a preset and for a local machine
 * @param suffix a colon and the size, or nothing
 * @param nodes those of the whole machine that it is restricted to; empty if it has them all
 */
public record MachineRecipe(
    String source,
    @Nullable String text,
    String suffix,
    int coresPerNode,
    Map<String, String> settings,
    List<Integer> nodes) {

  /** Copies the collections. */
  public MachineRecipe {
    settings = Map.copyOf(settings);
    nodes = List.copyOf(nodes);
  }

  /**
   * The machine. It reads no file and no environment.
   *
   * @throws IllegalArgumentException if the recipe describes none
   */
  public Machine build() {
    Machine whole = new Machine(MachineSpec.again(source, text, suffix, coresPerNode, settings));
    return nodes.isEmpty()
        ? whole
        : whole.restrictedTo(nodes.stream().mapToInt(node -> node).toArray());
  }
}
