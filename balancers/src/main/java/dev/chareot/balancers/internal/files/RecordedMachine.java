package dev.chareot.balancers.internal.files;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.chareot.machine.Machine;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** The keys that give a machine in a line of a recording's manifest. */
final class RecordedMachine {
  static final String MACHINE = "machine";
  static final String NODES = "nodes";

  private static final String CORES = "coresPerNode";
  private static final String SETTINGS = "settings";
  private static final String LOCAL = "local";

  private RecordedMachine() {}

  /** Adds the keys to a line. In place of a machine's file, they name the recording's copy. */
  static void write(Machine machine, String copy, ObjectNode line) {
    Machine whole = machine.whole();
    line.put(
        MACHINE,
        whole.fileText().isEmpty()
            ? whole.name()
            : copy + whole.size().map(size -> ":" + size).orElse(""));
    line.put(CORES, machine.coresPerNode());
    if (!machine.settings().isEmpty()) {
      new TreeMap<>(machine.settings()).forEach(line.putObject(SETTINGS)::put);
    }
    if (machine.nodes() < whole.nodes()) {
      ArrayNode nodes = line.putArray(NODES);
      for (int node = 0; node < machine.nodes(); node++) {
        nodes.add(machine.wholeNode(node));
      }
    }
  }

  /** The machine of a line, which may name no file but {@code copy}. */
  static Machine read(JsonFields line, Path copy) {
    String name = line.text(MACHINE);
    int cores = line.whole(CORES, 1, Integer.MAX_VALUE);
    Map<String, String> settings = new TreeMap<>();
    if (line.has(SETTINGS)) {
      JsonFields given = line.object(SETTINGS);
      given.node().fieldNames().forEachRemaining(key -> settings.put(key, given.text(key)));
    }
    try {
      Machine whole =
          name.equals(LOCAL)
              ? Machine.local(cores)
              : Machine.parse(located(name, copy), cores, settings);
      return line.has(NODES) ? whole.restrictedTo(nodes(line.node().path(NODES), whole)) : whole;
    } catch (IllegalArgumentException refused) {
      throw line.error(String.valueOf(refused.getMessage()));
    }
  }

  private static String located(String name, Path copy) {
    String source = name.replaceFirst(":[^:/]*$", "");
    if (source.equals(String.valueOf(copy.getFileName()))) {
      return copy + name.substring(source.length());
    }
    if (!Machine.presets().contains(source.toLowerCase(Locale.ROOT))) {
      throw new IllegalArgumentException(
          "the machine %s is neither a preset nor %s"
              .formatted(WordScanner.quote(name), copy.getFileName()));
    }
    return name;
  }

  private static int[] nodes(JsonNode list, Machine whole) {
    if (!list.isArray()
        || !list.valueStream()
            .allMatch(node -> node.isInt() && node.asInt() >= 0 && node.asInt() < whole.nodes())) {
      throw new IllegalArgumentException(
          "%s must list numbers from 0 to %d".formatted(NODES, whole.nodes() - 1));
    }
    return list.valueStream().mapToInt(JsonNode::asInt).toArray();
  }
}
