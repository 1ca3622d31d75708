package dev.chareot.machine;

import static dev.chareot.machine.Networks.links;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DragonflyTest {
  @Property(tries = 60, seed = "1")
  void aRouteIsTheShortestWithOneGlobalLinkAndTheWayBackIsAsLong(@ForAll Random random) {
    int routers = 1 + random.nextInt(4);
    int globalLinks = 1 + random.nextInt(4);
    int groups = 2 + random.nextInt(Math.min(6, routers * globalLinks));
    Machine machine = dragonfly(groups, routers, 2, globalLinks);
    int lanes = routers * globalLinks / (groups - 1);

    for (int from = 0; from < machine.nodes(); from++) {
      for (int to = 0; to < machine.nodes(); to++) {
        int ahead = Math.floorMod(to / 2 / routers - from / 2 / routers, groups);
        int shortest = from == to ? 0 : from / 2 == to / 2 ? 2 : ahead == 0 ? 3 : 5;
        for (int lane = 0; lane < lanes && ahead > 0; lane++) {
          int exit = (lane * (groups - 1) + ahead - 1) / globalLinks;
          int entry = (lane * (groups - 1) + groups - ahead - 1) / globalLinks;
          int local = (exit == from / 2 % routers ? 0 : 1) + (entry == to / 2 % routers ? 0 : 1);
          shortest = Math.min(shortest, 3 + local);
        }
        assertThat(links(machine, from, to)).hasSize(shortest).doesNotHaveDuplicates();
        assertThat(machine.hops(to, from)).isEqualTo(shortest);
      }
    }
  }

  @Test
  void namesTheLinksOfARoute() {
    assertThat(links(Machine.parse("dragonfly:72", 1), 2, 9))
        .containsExactly(
            "up from node 2",
            "group 0, router 1 to router 0",
            "group 0, router 0 to group 1, link 0",
            "group 1, router 3 to router 0",
            "down to node 9");
  }

  @Test
  void trafficBetweenTwoGroupsIsSpreadOverTheirLinks() {
    Machine machine = dragonfly(2, 2, 4, 2);
    LinkLoads loads = new LinkLoads(machine);
    IntStream.range(0, 64).forEach(pair -> loads.add(pair / 8, 8 + pair % 8, 1));

    assertThat(
            IntStream.range(0, machine.links())
                .filter(link -> machine.describeLink(link).contains("to group 1"))
                .mapToDouble(loads::bytesOn))
        .containsExactly(16.0, 16.0, 16.0, 16.0);
    assertThat(machine.facts().bisectionLinks()).isEqualTo(4);
  }

  @ParameterizedTest
  @CsvSource({"dragonfly:72, 2", "dragonfly:73, 3", "dragonfly:1056, 4", "slingshot:279040, 16"})
  void aCountGetsTheSmallestRoutersThatHoldIt(String spec, int nodesPerRouter) {
    Machine machine = Machine.parse(spec, 1);

    assertThat(machine.hops(0, nodesPerRouter - 1)).isEqualTo(2);
    assertThat(machine.hops(0, nodesPerRouter)).isEqualTo(3);
    assertThat(machine.facts().diameter()).isEqualTo(5);
  }

  @Test
  void refusesMoreThanItsLinksCanJoin() {
    assertThatThrownBy(() -> Machine.parse("slingshot:279041", 1))
        .hasMessageContaining("at most 279040 nodes");
    assertThatThrownBy(() -> dragonfly(4, 2, 1, 1)).hasMessageContaining("reach only 2 others");
  }

  private static Machine dragonfly(int groups, int routers, int nodesPerRouter, int globalLinks) {
    Map<String, String> settings = new HashMap<>();
    Map.of(
            "groups",
            groups,
            "routers",
            routers,
            "nodes-per-router",
            nodesPerRouter,
            "global-links",
            globalLinks)
        .forEach((key, count) -> settings.put("topology." + key, count.toString()));
    return Machine.parse("dragonfly", 1, settings);
  }
}
