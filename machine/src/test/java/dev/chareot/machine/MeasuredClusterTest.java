package dev.chareot.machine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.chareot.machine.MeasuredCluster.Jvm;
import dev.chareot.machine.MeasuredCluster.Link;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MeasuredClusterTest {
  private static final Link WITHIN = new Link(100e-6, 1e9);
  private static final Map<String, Link> UPLINKS =
      Map.of("a", new Link(1e-3, 1e6), "10.0.0.2", new Link(3e-3, 1e7));
  private static final Machine UNEVEN =
      Machine.cluster(
          new MeasuredCluster(
              List.of(new Jvm("a", 4), new Jvm("10.0.0.2", 2), new Jvm("A", 2)), WITHIN, UPLINKS));

  @Test
  void workersOfAJvmAreNearerThanJvmsOfAHostAndThoseNearerThanHosts() {
    assertThat(UNEVEN.name()).isEqualTo("3 JVMs on 2 hosts");
    assertThat(IntStream.range(0, UNEVEN.processors()).map(worker -> UNEVEN.hops(0, worker)))
        .containsExactly(0, 0, 0, 0, 4, 4, 2, 2);
    assertThat(UNEVEN.mostNodesWithin()).containsExactly(2, 2, 3, 3, 4);
    assertThat(UNEVEN.nodesOf("a")).containsExactly(0, 1, 3);
    assertThat(UNEVEN.facts().meanHops()).isCloseTo((6 * 4 + 4 * 2) / 12.0, within(1e-12));
  }

  @Test
  void aMessageTakesTheMeasuredTimeOfItsWay() {
    assertThat(Networks.messageMs(UNEVEN, 0, 3, 1e6)).isZero();
    assertThat(Networks.messageMs(UNEVEN, 0, 6, 1e6)).isCloseTo(0.1 + 1, within(1e-9));
    assertThat(Networks.messageMs(UNEVEN, 4, 0, 1e6)).isCloseTo(2 + 1000, within(1e-9));
  }

  @Test
  void theJvmsOfAHostShareItsUplink() {
    LinkLoads loads = new LinkLoads(UNEVEN);
    loads.add(0, 4, 10);
    loads.add(7, 5, 5);

    assertThat(
            IntStream.range(0, UNEVEN.links())
                .filter(link -> loads.bytesOn(link) == 15)
                .mapToObj(UNEVEN::describeLink))
        .containsExactly("into JVM 1", "out of host a", "into host 10.0.0.2");
  }

  @Test
  void blocksKeepAHostTogether() {
    List<Jvm> jvms = List.of(new Jvm("a", 1), new Jvm("10.0.0.2", 1));
    List<Jvm> inTurn = IntStream.range(0, 4).mapToObj(jvm -> jvms.get(jvm % 2)).toList();

    assertThat(Machine.cluster(new MeasuredCluster(inTurn, WITHIN, UPLINKS)).compactBlocks(2))
        .containsExactly(0, 1, 0, 1);
  }

  @Test
  void needsFiguresOnlyForWaysThatMessagesTake() {
    List<Jvm> apart = List.of(new Jvm("a", 2), new Jvm("10.0.0.2", 2));
    List<Jvm> together = List.of(new Jvm("a", 2), new Jvm("a", 2));

    assertThat(Networks.messageMs(cluster(apart, UPLINKS), 0, 2, 0)).isCloseTo(2, within(1e-9));
    assertThat(cluster(apart.subList(0, 1), Map.of()).name()).isEqualTo("1 JVM on 1 host");
    assertThat(Machine.cluster(new MeasuredCluster(together, WITHIN, Map.of())).nodes())
        .isEqualTo(2);
    assertThatThrownBy(() -> cluster(apart, Map.of())).hasMessageContaining("a has no uplink");
    assertThatThrownBy(() -> cluster(together, UPLINKS)).hasMessageContaining("share a host");
  }

  private static Machine cluster(List<Jvm> jvms, Map<String, Link> uplinks) {
    return Machine.cluster(new MeasuredCluster(jvms, null, uplinks));
  }
}
