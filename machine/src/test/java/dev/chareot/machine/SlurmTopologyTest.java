package dev.chareot.machine;

import static dev.chareot.machine.HostsTest.hostsOf;
import static dev.chareot.machine.Networks.links;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class SlurmTopologyTest {
  private static final String CLEAN =
      """
      SwitchName=s0 Nodes=tux[01-03,20]
      SwitchName=s1 Nodes=tux[04-05]
      SwitchName=top Switches=s[0-1]
      """;

  @TempDir Path folder;

  static Stream<String> sameMachine() {
    return Stream.of(
        "\uFEFF" + CLEAN.replace("\n", "  \r\n\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.strip().replace(" ", "\t"),
        CLEAN.replace(" ", "\u00a0"),
        CLEAN.toUpperCase(Locale.ROOT),
        CLEAN.toLowerCase(Locale.ROOT).replace("s[0-1]", "S[0-1]"),
        "# SwitchName=old Nodes=x\n" + CLEAN.replace("\n", "# it's \"ours\" \\\n"),
        CLEAN.replace("=", " = ").indent(2),
        CLEAN.replaceAll("=(\\S+)", "=\"$1\""),
        CLEAN.replace(" ", " \\ # more\r\n    ") + "\\",
        CLEAN.replace(",20]", "],\\\n    tux20"),
        CLEAN.replace(",20]", ",\\\n20]"),
        CLEAN.replace("tux[04-05]", "\"tux04 tux05,tux04\""),
        CLEAN.replace("\n", " LinkSpeed=900\n"),
        CLEAN.replace("\n", " "),
        CLEAN + "SwitchName=spare\n",
        """
        SwitchName=top Switches=s0,s1
        SwitchName=s1 Nodes=tux0[4,5]
        SwitchName=s0 Nodes=tux01,tux02,tux03,tux20
        """,
        """
        SwitchName=s0 Level=0 LinkSpeed=1 Nodes=tux[01-03,20]
        SwitchName=s1 Level=0 LinkSpeed=1 Nodes=tux[04-05]
        SwitchName=top Level=1 LinkSpeed=1 Nodes=tux[01-05,20] Switches=s[0-1]
        """);
  }

  @ParameterizedTest
  @MethodSource("sameMachine")
  void readsAFileAsAdministratorsWriteIt(String text) throws IOException {
    Machine clean = machine(CLEAN);
    Machine machine = machine(text);

    assertThat(hostsOf(machine)).isEqualToIgnoringCase("tux01 tux02 tux03 tux20 tux04 tux05");
    assertThat(String.join(", ", links(machine, 3, 4)))
        .isEqualToIgnoringCase("tux20 to s0, s0 to top, top to s1, s1 to tux04");
    assertThat(machine.facts().meanHops()).isEqualTo(clean.facts().meanHops());
    assertThat(Networks.messageMs(machine, 3, 4, 1e6))
        .isEqualTo(Networks.messageMs(clean, 3, 4, 1e6));
    assertThat(machine.notes()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          SwitchName=a Switches=s[0-2]                     | :4: the switch 'a' lists the unknown switch 's2'
          SwitchName=a \\/ Switches=b                      | :5: the switch 'a' lists the unknown switch 'b'
          SwitchName=a Switches=a                          | :4: switches form a cycle: a > a
          SwitchName=a Switches=b/SwitchName=b Switches=top,a | :5: switches form a cycle: a > b > a
          SwitchName=s1 Nodes=x                            | :4: the switch 's1' is already defined at
          SwitchName=a Nodes=x Switches=s0                 | :4: the switch 'a' has both Nodes and Switches
          SwitchName=a Nodes=x NODES=y                     | :4: NODES is given twice
          SwitchName=a Node=x                              | :4: Node is unknown
          SwitchName=a/Nodes=x                             | :5: Nodes cannot begin a line
          SwitchName=a[0-1] Nodes=x                        | :4: SwitchName takes one name
          SwitchName=a Nodes=x y                           | :4: 'y' is not of the form Key=value
          SwitchName=a Nodes="x                            | :4: 'Nodes="x' is not of the form
          SwitchName=a Nodes= LinkSpeed=1                  | :4: Nodes has 'LinkSpeed=1', which is no host
          SwitchName=a Nodes=x LinkSpeed=10G               | :4: LinkSpeed must be a whole number
          SwitchName=a Nodes=x[1-                          | :4: Nodes has a bracket without its partner
          SwitchName=a Nodes=x[0-99999999999]              | :4: Nodes has more than the limit
          SwitchName=a Switches=x[0-9999][0-9999]          | :4: Switches has more than the limit
          SwitchName=a Nodes=x[1-262144]                   | :4: the file has more than the limit
          BlockName=b1 Nodes=x[1-32]                       | :4: BlockName belongs to topology/block
          RingName=r Nodes=x[1-8]                          | :4: RingName belongs to topology/ring
          Include more.conf                                | :4: a machine file cannot include another
          """)
  void aFaultNamesItsFileLineAndCause(String lines, String message) {
    assertThatThrownBy(() -> machine(CLEAN + lines.replace('/', '\n')))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("topology.conf" + message);
  }

  @Test
  void refusesWhatIsNoTreeOfHosts() throws IOException {
    String deep =
        IntStream.range(0, 5000)
            .mapToObj(level -> "SwitchName=d" + level + " Switches=d" + (level + 1))
            .collect(Collectors.joining("\n", "", "\nSwitchName=d5000 Nodes=x"));
    String path = file(CLEAN);

    assertThatThrownBy(() -> Machine.parse(path + ":4", 1)).hasMessageContaining("takes no size");
    assertThatThrownBy(() -> machine(deep)).hasMessageContaining("over 64 levels");
    assertThatThrownBy(() -> machine("SwitchName=a")).hasMessageContaining("has any Nodes");
    assertThatThrownBy(() -> machine("BlockSizes=4")).hasMessageContaining("topology/block");
    assertThatThrownBy(() -> machine("---\n- topology: a\n  tree:\n"))
        .hasMessageContaining("topology.yaml cannot be read");
  }

  @Test
  void aFatTreeSpreadsItsRoutesOverTheParents() throws IOException {
    Machine machine =
        machine(
            """
            SwitchName=l0 Nodes=n[0-3]
            SwitchName=l1 Nodes=n[4-7]
            SwitchName=a Switches=l[0-1]
            SwitchName=b Switches=l[0-1]
            """);

    assertThat(IntStream.range(4, 8).mapToObj(to -> links(machine, 0, to).get(1)))
        .containsExactly("l0 to a", "l0 to b", "l0 to a", "l0 to b");
    assertThat(machine.facts().bisectionLinks()).isEqualTo(2);
  }

  @Test
  void aNodeUnderTwoLeavesIsNearToBothButPassesNothingOn() throws IOException {
    Machine machine = machine(CLEAN.replace("tux[04-05]", "tux[20,04]"));

    assertThat(links(machine, 3, 4)).containsExactly("tux20 to s1", "s1 to tux04");
    assertThat(links(machine, 0, 3)).containsExactly("tux01 to s0", "s0 to tux20");
    assertThat(machine.hops(0, 4)).isEqualTo(4);
  }

  @Test
  void unconnectedNetworksAreJoinedOnlyIfTheHostsSpanThem() throws IOException {
    String text = CLEAN + "SwitchName=far Nodes=gpu[1-2]";
    Machine machine = machine(text);

    assertThat(links(machine, 6, 0))
        .containsExactly("gpu1 to far", "far to (top)", "(top) to top", "top to s0", "s0 to tux01");
    assertThat(machine.notes()).singleElement().asString().contains("2 networks");
    assertThat(inJob(text, "tux[01,04]").notes()).noneMatch(note -> note.contains("networks"));
    assertThat(machine("SwitchName=a Nodes=n[1-2]\nSwitchName=b Nodes=n[1-2]").notes()).isEmpty();
  }

  @Test
  void linkSpeedsAreRelativeAndSettingsGiveTheFigures() throws IOException {
    String path = file(CLEAN.replace("20]", "20] LinkSpeed=10").replace("1]", "1] LinkSpeed=40"));
    Machine machine =
        Machine.parse(path, 1, Map.of("links.bandwidth", "1 MB/s", "topology.trunk", "2"));
    Network network = machine.network().orElseThrow();
    List<Double> rates = new ArrayList<>();
    machine.route(0, 5, link -> rates.add(network.linkBandwidth(link)));

    assertThat(rates).containsExactly(1e6, 8e6, 8e6, 1e6);
    assertThat(network.bisectionBandwidth()).isEqualTo(3e6);
    assertThat(
            machine
                .withSettings(Map.of("extends", "ethernet"))
                .network()
                .orElseThrow()
                .pingPongSeconds(0))
        .isGreaterThan(100e-6);
  }

  @Test
  void insideAJobItsHostsAreTheMachineAndItsSettingsSaySo() throws IOException {
    Machine job = inJob(CLEAN, "tux[04,20],TUX01.example.org");
    Machine again = Machine.parse(file(CLEAN), 1, job.settings());

    assertThat(hostsOf(job)).isEqualTo("tux01 tux20 tux04").isEqualTo(hostsOf(again));
    assertThat(links(job, 1, 2)).hasSize(4);
    assertThat(job.wholeNode(2)).isEqualTo(2);
    assertThat(job.notes()).singleElement().asString().contains("3 of the 6 hosts");
    assertThatThrownBy(() -> inJob(CLEAN, "tux[05-07]"))
        .hasMessageContainingAll("SLURM_JOB_NODELIST", "tux06 (and 1 more)", "topology.conf");
  }

  @Test
  void aJobChangesNoOtherMachineAndASettingOverridesIt() throws IOException {
    Map<String, String> job = Map.of("SLURM_JOB_NODELIST", "tux01");

    assertThat(Machine.parse(file(CLEAN), 1, Map.of("topology.job", ""), job).nodes()).isEqualTo(6);
    assertThat(Machine.parse("torus:4", 1, Map.of(), job).settings()).isEmpty();
    assertThat(Machine.parse(file(CLEAN), 1 << 20, Map.of(), job).nodes()).isEqualTo(1);
  }

  static IntStream seeds() {
    return IntStream.range(0, 40);
  }

  /** Switches of any depth, with any number of parents, and nodes under any number of leaves. */
  @ParameterizedTest
  @MethodSource("seeds")
  void routesAreShortestPathsAndTheBisectionIsTheLeastCut(int seed) throws IOException {
    Random random = new Random(seed);
    int switches = 8;
    List<int[]> cables = new ArrayList<>();
    List<int[]> attachments = new ArrayList<>();
    StringBuilder text = new StringBuilder();
    for (int at = 0; at < switches; at++) {
      boolean leaf = at < 4;
      text.append("\nSwitchName=s").append(at).append(leaf ? " Nodes=" : " Switches=");
      for (int child = 0; child < (leaf ? 9 : at); child++) {
        if (random.nextInt(4) == 0 || (leaf ? child == at : child == at - 1 || child == at - 4)) {
          text.append(leaf ? "n" : "s").append(child).append(',');
          (leaf ? attachments : cables).add(new int[] {at, child});
        }
      }
    }
    Machine machine = machine(text.toString());
    attachments.forEach(pair -> pair[1] = machine.nodesOf("n" + pair[1]).get(0));

    double sum = 0;
    for (int from = 0; from < machine.nodes(); from++) {
      for (int to = 0; to < machine.nodes(); to++) {
        int hops = from == to ? 0 : distance(from, to, cables, attachments);
        assertThat(machine.hops(from, to)).isEqualTo(hops);
        assertJoined(links(machine, from, to), machine, from, to, hops);
        sum += hops;
      }
    }
    assertThat(machine.facts().meanHops())
        .isCloseTo(sum / machine.nodes() / (machine.nodes() - 1), within(1e-9));
    assertThat(machine.mostNodesWithin())
        .isEqualTo(
            IntStream.rangeClosed(0, machine.facts().diameter())
                .map(hops -> Networks.mostNodesWithin(machine, hops))
                .toArray());
    assertThat(machine.facts().bisectionLinks())
        .isEqualTo(leastCut(machine.nodes() / 2, cables, attachments));
  }

  private static void assertJoined(
      List<String> route, Machine machine, int from, int to, int hops) {
    String at = machine.host(from).orElseThrow();
    for (String link : route) {
      assertThat(link).startsWith(at + " to ");
      at = link.substring((at + " to ").length());
    }
    assertThat(route).hasSize(hops);
    assertThat(machine.host(to)).contains(at);
  }

  private static int distance(int from, int to, List<int[]> cables, List<int[]> attachments) {
    int[] hops = new int[8];
    Arrays.fill(hops, 100);
    attachments.stream().filter(pair -> pair[1] == from).forEach(pair -> hops[pair[0]] = 1);
    for (int round = 0; round < hops.length; round++) {
      for (int[] cable : cables) {
        hops[cable[0]] = Math.min(hops[cable[0]], hops[cable[1]] + 1);
        hops[cable[1]] = Math.min(hops[cable[1]], hops[cable[0]] + 1);
      }
    }
    return attachments.stream()
        .filter(pair -> pair[1] == to)
        .mapToInt(pair -> hops[pair[0]] + 1)
        .min()
        .orElseThrow();
  }

  /** Tries every way to put the switches on two sides. */
  private static long leastCut(int half, List<int[]> cables, List<int[]> attachments) {
    return IntStream.range(0, 1 << 8)
        .mapToLong(
            sides ->
                cables.stream().filter(c -> ((sides >> c[0]) & 1) != ((sides >> c[1]) & 1)).count()
                    + attachments.stream()
                        .filter(a -> ((sides >> a[0]) & 1) != (a[1] < half ? 0 : 1))
                        .count())
        .min()
        .orElseThrow();
  }

  private Machine inJob(String text, String hosts) throws IOException {
    return Machine.parse(file(text), 1, Map.of(), Map.of("SLURM_JOB_NODELIST", hosts));
  }

  private Machine machine(String text) throws IOException {
    return Machine.parse(file(text), 1);
  }

  private String file(String text) throws IOException {
    return Files.writeString(folder.resolve("topology.conf"), text).toString();
  }
}
