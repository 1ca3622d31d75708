package dev.chareot.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.chareot.machine.Machine;
import dev.chareot.runtime.internal.layout.AttemptLayout;
import dev.chareot.runtime.internal.layout.JvmOffer;
import dev.chareot.runtime.internal.layout.NodeClaims;
import dev.chareot.runtime.internal.model.CrossingCosts;
import dev.chareot.runtime.internal.model.Roster;
import dev.chareot.runtime.internal.model.RunConfiguration;
import dev.chareot.runtime.observation.ClusterLayout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AttemptLayoutTest {
  private static final String LOOPBACK = JvmOffer.LOCAL_HOST;

  @TempDir Path folder;

  private RunConfiguration settings;
  private NodeClaims claims;
  private int nextId;

  private void begin(Settings given) {
    settings = given.freeze();
    claims = new NodeClaims(settings);
  }

  private void begin(String machine, int cores) {
    begin(new Settings().machine(Machine.parse(machine, cores)));
  }

  private void beginOnHosts(String hosts, int cores) throws IOException {
    Path file = folder.resolve("hosts.conf");
    Files.writeString(file, "extends = torus\ntopology.hosts = [" + hosts + "]");
    begin(file.toString(), cores);
  }

  private JvmOffer jvm(String host, int workers, String nodes, String... names) {
    NodeSet claim = nodes.isEmpty() ? NodeSet.of() : NodeSet.parse(nodes);
    return new JvmOffer(nextId, host, 7000 + nextId++, List.of(names), workers, claim);
  }

  private JvmOffer on(String nodes) {
    return jvm(LOOPBACK, 1, nodes);
  }

  private AttemptLayout layOut(JvmOffer... jvms) {
    return new AttemptLayout(settings, claims, List.of(jvms), Integer.MAX_VALUE);
  }

  private List<String> nodesOf(JvmOffer... jvms) {
    return layOut(jvms).adopt(List.of()).cluster().jvms().stream()
        .map(jvm -> jvm.nodes().toString())
        .toList();
  }

  private void assertRefused(String message, JvmOffer... jvms) {
    assertThatThrownBy(() -> layOut(jvms))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(message);
  }

  @Test
  void theLeaderComesFirstAndTheOthersByTheirNodes() {
    begin("torus:8", 1);

    AttemptLayout layout = layOut(on("5"), on("7"), on("0,2"));

    assertThat(layout.roster().workerOfProcessor()).containsExactly(1, 1, 0, 2);
    assertThat(layout.adopt(List.of()).machine().hops(0, 3)).isEqualTo(1);
  }

  @Test
  void jvmsOnOneNodeShareItsCoresByTheirWorkers() {
    begin("torus:4", 8);

    Roster roster = layOut(jvm(LOOPBACK, 1, "2"), jvm(LOOPBACK, 3, "2")).roster();

    assertThat(roster.workerOfProcessor()).containsExactly(0, 0, 1, 1, 2, 2, 3, 3);
  }

  @Test
  void jvmsWithoutAClaimFillTheCoresThatTheirHostHasLeft() throws IOException {
    beginOnHosts("a, a", 2);

    assertThat(
            nodesOf(
                jvm("10.0.0.1", 1, "0", "a"),
                jvm("10.0.0.1", 1, "", "a"),
                jvm("10.0.0.1", 1, "", "a"),
                jvm("10.0.0.1", 1, "", "a")))
        .containsExactlyInAnyOrder("0", "0", "1", "1");
  }

  @Test
  void aJvmsWorkersGetCompactBlocksOfItsNodes() {
    begin("mesh:4x4", 1);

    Roster roster = layOut(jvm(LOOPBACK, 2, "0-7")).roster();

    assertThat(roster.workerOfProcessor()).containsExactly(0, 0, 1, 1, 0, 0, 1, 1);
  }

  @Test
  void jvmsWithoutAClaimStandInForTheRestButNotForALostJvm() {
    begin("torus:8", 1);
    JvmOffer leader = on("");

    assertThat(nodesOf(leader, on("0,1"), on(""), on("7")))
        .containsExactly("2-3", "0-1", "7", "4-6");
    assertThat(nodesOf(leader)).containsExactly("2-6");
  }

  @Test
  void aClaimThatCannotBeMetIsRefusedByName() {
    begin("torus:2", 1);
    assertRefused("torus:2 has no node 2", on("0"), on("1-2"));
    assertRefused(
        "node 1 has 1 core, too few for 2 JVMs (the JVM at localhost:7002, the JVM at localhost:7003)",
        on("1"),
        on("0-1"));
    assertRefused("is left for the JVM at localhost:7004", on(""), on("0"), on("1"));
    assertRefused("which has no --node", on("0-1"), on(""));
    begin(new Settings());
    assertRefused("--node 3 needs a machine", on(""), on("3"));
  }

  @Test
  void aJvmGetsItsHostsNodesByAddressBeforeName() throws IOException {
    beginOnHosts("tux, 10.0.0.2, big, big", 1);

    assertThat(
            nodesOf(
                jvm("10.0.0.2", 1, "", "10.0.0.2", "tux"),
                jvm("10.0.0.3", 1, "", "10.0.0.3", "BIG.example.org"),
                jvm("10.0.0.3", 1, "", "10.0.0.3", "big")))
        .containsExactly("1", "2", "3");
  }

  @Test
  void aHostThatTheMachineLacksOrThatIsFullIsRefused() throws IOException {
    beginOnHosts("a, b", 1);
    JvmOffer leader = jvm("10.0.0.1", 1, "", "10.0.0.1", "a");

    assertRefused(
        "has no host named 10.0.0.9 or z", leader, jvm("10.0.0.9", 1, "", "10.0.0.9", "z"));
    assertRefused("has no host named z", jvm("10.0.0.9", 1, "", "z"));
    assertRefused("node 0 on a has 1 core", leader, jvm("10.0.0.1", 1, "", "a"));
  }

  @Test
  void theFlagWinsOverTheMachinesHostWithAWarning() throws IOException {
    beginOnHosts("a, b", 1);
    JvmOffer astray = jvm("10.0.0.1", 1, "1", "a");

    assertThat(nodesOf(astray)).containsExactly("1");
    assertThat(claims.misgiving(astray, astray).orElseThrow()).contains("is on a", "puts on b");
    assertThat(claims.misgiving(astray, jvm("10.0.0.2", 1, "1", "b"))).isEmpty();
  }

  @Test
  void aClusterOnLoopbackElsewhereOnlyModelsAMachineWithHosts() throws IOException {
    beginOnHosts("a, b, c, d", 1);

    assertThat(nodesOf(jvm(LOOPBACK, 1, "", "laptop"), jvm(LOOPBACK, 1, "", "laptop")))
        .containsExactly("0-1", "2-3");
  }

  @Test
  void withNoMachineTheJvmsOfAHostAreNeighboursAndHopsIgnoreTheFigures() {
    begin(new Settings());
    AttemptLayout layout =
        layOut(jvm("b", 2, ""), jvm("a", 1, ""), jvm("b", 1, ""), jvm("a", 1, ""));

    for (double rate : new double[] {1e3, 1e10}) {
      RunConfiguration attempt =
          layout.adopt(List.of(new ClusterLayout.Link("b", "a", 1e-3, rate)));

      assertThat(IntStream.range(0, 5).map(to -> attempt.machine().hops(0, to)))
          .containsExactly(0, 0, 2, 4, 4);
      assertThat(attempt.predictsSteps()).isTrue();
    }
    assertThat(layout.needsLinks()).isTrue();
    assertThat(layout.roster().workerOfProcessor()).containsExactly(0, 1, 2, 3, 4);
  }

  @Test
  void aCrossingCostsAsManyHopsAsTheRealLinkIsSlower() {
    begin("torus:8", 1);
    AttemptLayout layout = layOut(jvm("a", 1, ""), jvm("b", 1, ""), jvm("a", 1, ""));
    List<ClusterLayout.Link> links =
        List.of(
            new ClusterLayout.Link("a", "a", 1e-5, 2.7e8),
            new ClusterLayout.Link("a", "b", 1e-4, 6e7));

    assertThat(layout.needsLinks()).isTrue();
    assertThat(layout.adopt(links).crossings())
        .isEqualTo(new CrossingCosts(List.of("a", "a", "b"), 4, 16));
  }

  @Test
  void declaredLoadsHaveFixedCostsAndAJvmOnEachNodeHasNone() {
    begin(new Settings().machine(Machine.parse("torus:8", 1)).load(LoadSource.DECLARED));
    AttemptLayout fewer = layOut(jvm("a", 1, ""), jvm("b", 1, ""), jvm("a", 1, ""));
    assertThat(fewer.needsLinks()).isFalse();
    assertThat(fewer.adopt(List.of()).crossings())
        .isEqualTo(new CrossingCosts(List.of("a", "a", "b"), 2, 8));

    begin("torus:8", 1);
    AttemptLayout each = layOut(on("1"), on("4"));
    assertThat(each.needsLinks()).isFalse();
    assertThat(each.adopt(List.of()).crossings()).isNull();
  }

  @Test
  void anyAdmittedJvmsHoldExactlyTheirClaimsInAnyOrderAndAfterAnyLoss() throws IOException {
    for (int seed = 0; seed < 150; seed++) {
      Random random = new Random(seed);
      int cores = 1 + random.nextInt(3);
      boolean byHost = random.nextBoolean();
      if (byHost) {
        beginOnHosts("h0, h0, h0, h1, h1, h2, h3, h3, h3, h3, h4, h5", cores);
      } else {
        begin("torus:4x3", cores);
      }
      List<JvmOffer> jvms = new ArrayList<>();
      for (int tries = 0; tries < 10; tries++) {
        String host = "h" + random.nextInt(6);
        String nodes = NodeSet.of(random.ints(random.nextInt(3), 0, 12).toArray()).toString();
        int workers = 1 + random.nextInt(4);
        jvms.add(byHost ? jvm(host, workers, nodes, host) : jvm(host, workers, nodes));
        if (catchThrowable(() -> claims.resolve(jvms)) instanceof BadInputException) {
          jvms.remove(jvms.size() - 1);
        }
      }
      for (; !jvms.isEmpty(); jvms.remove(jvms.size() - 1)) {
        assertSound(layOut(jvms.toArray(JvmOffer[]::new)), "seed " + seed);
        Collections.shuffle(jvms.subList(1, jvms.size()), random);
      }
    }
  }

  private void assertSound(AttemptLayout layout, String trial) {
    Roster roster = layout.roster();
    Machine machine = layout.adopt(List.of()).machine();
    assertThat(roster.processors()).as(trial).isEqualTo(machine.processors());
    assertThat(roster.jvms()).as(trial).isEqualTo(layout.jvms().size());
    for (int jvm = 0; jvm < roster.jvms(); jvm++) {
      int number = jvm;
      JvmOffer offer = layout.jvms().get(jvm);
      List<int[]> shares =
          IntStream.range(0, roster.workers())
              .filter(worker -> roster.jvmOf(worker) == number)
              .mapToObj(roster::processorsOf)
              .toList();
      int[] nodes = shares.stream().flatMapToInt(IntStream::of).map(machine::nodeOf).toArray();
      assertThat(shares).as(trial).hasSizeBetween(1, offer.workers());
      assertThat(shares).as(trial).allMatch(share -> share.length > 0);
      if (!offer.nodes().isEmpty()) {
        assertThat(NodeSet.of(IntStream.of(nodes).map(machine::wholeNode).toArray()))
            .as(trial)
            .isEqualTo(offer.nodes());
      } else if (!offer.hostNames().isEmpty()) {
        assertThat(IntStream.of(nodes).mapToObj(node -> machine.host(node).orElseThrow()))
            .as(trial)
            .containsOnly(offer.host());
      }
    }
  }
}
