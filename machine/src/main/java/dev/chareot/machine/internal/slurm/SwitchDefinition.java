package dev.chareot.machine.internal.slurm;

import dev.chareot.machine.internal.hosts.HostList;
import dev.chareot.machine.internal.hosts.NodeHosts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a {@code topology.conf} says of one switch. */
final class SwitchDefinition {
  static final int MAX_SWITCHES = 8192;

  private static final String NAME = "SwitchName";
  private static final String NODES = "Nodes";
  private static final String SWITCHES = "Switches";
  private static final String SPEED = "LinkSpeed";

  /** Printed by {@code scontrol show topology}, which also lists the nodes below each switch. */
  private static final String LEVEL = "Level";

  private static final List<String> KEYS = List.of(NODES, SWITCHES, SPEED, LEVEL);
  private static final double UNLIMITED_SPEED = 0xffffffffL;
  private static final double KILO = 1024;

  private final SlurmPair name;
  private final Map<String, SlurmPair> pairs = new HashMap<>();

  private SwitchDefinition(SlurmPair name) {
    this.name = name;
  }

  /** The switches of a file, in its order. */
  static List<SwitchDefinition> readAll(String file, String text) {
    List<SwitchDefinition> all = new ArrayList<>();
    SlurmLineReader.read(file, text, line -> readLine(line, all));
    return all;
  }

  private static void readLine(List<SlurmPair> line, List<SwitchDefinition> all) {
    SlurmPair first = line.get(0);
    if (Stream.of("BlockName", "BlockSizes", "RingName").anyMatch(first::is)) {
      String plugin = first.is("RingName") ? "ring" : "block";
      throw first.fault("belongs to topology/" + plugin + ", but only topology/tree can be read");
    }
    if (!first.is(NAME)) {
      throw first.fault(
          "cannot begin a line; begin it with SwitchName, or end the line before with a backslash");
    }
    for (SlurmPair pair : line) {
      if (!pair.is(NAME)) {
        all.get(all.size() - 1).add(pair);
      } else if (pair.value().isEmpty() || pair.value().matches(".*[\\[\\],=\\p{Cntrl}].*")) {
        throw pair.fault("takes one name, not " + HostList.quote(pair.value()));
      } else if (all.size() == MAX_SWITCHES) {
        throw pair.fault("is past the limit of " + MAX_SWITCHES + " switches");
      } else {
        all.add(new SwitchDefinition(pair));
      }
    }
  }

  private void add(SlurmPair pair) {
    String key =
        KEYS.stream()
            .filter(pair::is)
            .findFirst()
            .orElseThrow(() -> pair.fault("is unknown; a switch has Nodes, Switches or LinkSpeed"));
    if (pairs.put(key, pair) != null) {
      throw pair.fault("is given twice for " + this);
    }
  }

  String name() {
    return name.value();
  }

  String place() {
    return name.place();
  }

  /** The hosts whose cables end here; none unless it is a leaf. */
  List<String> hosts() {
    SlurmPair nodes = pairs.get(NODES);
    if (nodes == null || (pairs.containsKey(SWITCHES) && pairs.containsKey(LEVEL))) {
      return List.of();
    }
    if (pairs.containsKey(SWITCHES)) {
      throw fault(this + " has both Nodes and Switches; give its nodes a switch of their own");
    }
    return NodeHosts.names(nodes.value(), nodes::fault);
  }

  List<String> children() {
    SlurmPair switches = pairs.get(SWITCHES);
    return switches == null ? List.of() : HostList.expand(switches.value(), switches::fault);
  }

  /** In arbitrary units; 0 if none is given. */
  double speed() {
    SlurmPair speed = pairs.get(SPEED);
    if (speed == null) {
      return 0;
    }
    String value = speed.value().toLowerCase(Locale.ROOT);
    if (value.equals("unlimited") || value.equals("infinite")) {
      return UNLIMITED_SPEED;
    }
    if (!value.matches("[0-9]{1,10}k?")) {
      throw speed.fault("must be a whole number, not " + HostList.quote(speed.value()));
    }
    return Double.parseDouble(value.replace("k", "")) * (value.endsWith("k") ? KILO : 1);
  }

  /** A fault on the line of the switch's name. */
  IllegalArgumentException fault(String cause) {
    return fault(null, cause);
  }

  /** A fault on the line that lists the switch's children. */
  IllegalArgumentException childFault(String cause) {
    return fault(pairs.get(SWITCHES), cause);
  }

  private IllegalArgumentException fault(@Nullable SlurmPair pair, String cause) {
    return new IllegalArgumentException((pair == null ? name : pair).place() + ": " + cause + ".");
  }

  @Override
  public String toString() {
    return "the switch " + HostList.quote(name());
  }
}
