package dev.chareot.machine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class RoutesTest {
  @Property(tries = 200, seed = "1")
  void aRouteCrossesAsManyDistinctLinksAsThereAreHops(
      @ForAll(supplier = Machines.class) Machine machine, @ForAll Random random) {
    int from = random.nextInt(machine.processors());
    int to = random.nextInt(machine.processors());

    assertThat(route(machine, from, to))
        .hasSize(machine.hops(from, to))
        .hasSize(machine.hops(to, from))
        .doesNotHaveDuplicates()
        .allMatch(link -> link >= 0 && link < machine.links());
  }

  @Property(tries = 200, seed = "2")
  void hopsAreTheShortestDistanceOnTheGrid(
      @ForAll(supplier = Machines.class) Machine machine, @ForAll Random random) {
    Grid grid = machine.grid().orElseThrow();
    int a = random.nextInt(machine.processors());
    int b = random.nextInt(machine.processors());
    int distance = 0;
    for (int d = 0; d < grid.dimensions(); d++) {
      int apart =
          Math.abs(grid.coordinate(machine.nodeOf(a), d) - grid.coordinate(machine.nodeOf(b), d));
      distance += grid.wraps(d) ? Math.min(apart, grid.size(d) - apart) : apart;
    }

    assertThat(machine.hops(a, b)).isEqualTo(distance);
  }

  @Property(tries = 100, seed = "3")
  void linkLoadsAddUpToHopBytes(
      @ForAll(supplier = Machines.class) Machine machine, @ForAll Random random) {
    LinkLoads loads = new LinkLoads(machine);
    double hopBytes = 0;
    for (int bytes = 1; bytes <= 50; bytes++) {
      int from = random.nextInt(machine.processors());
      int to = random.nextInt(machine.processors());
      loads.add(from, to, bytes);
      hopBytes += bytes * machine.hops(from, to);
    }

    assertThat(loads.hopBytes()).isEqualTo(hopBytes);
  }

  @Example
  void aRouteGoesAlongXFirstAndBreaksTiesThePositiveWay() {
    Machine torus = Machine.parse("torus:4x4", 1);
    List<Integer> hopByHop = new ArrayList<>(route(torus, 3, 0));
    hopByHop.addAll(route(torus, 0, 1));
    hopByHop.addAll(route(torus, 1, 13));

    assertThat(route(torus, 3, 13)).isEqualTo(hopByHop);
  }

  @Example
  void eachDirectionOfALinkHasItsOwnLoad() {
    Machine line = Machine.parse("mesh:3", 1);
    LinkLoads loads = new LinkLoads(line);
    loads.add(0, 2, 10);
    loads.add(1, 2, 5);
    loads.add(2, 1, 7);

    assertThat(loads.maxLinkBytes()).isEqualTo(15);
    assertThat(loads.bytesOn(route(line, 2, 1).get(0))).isEqualTo(7);
  }

  private static List<Integer> route(Machine machine, int from, int to) {
    List<Integer> links = new ArrayList<>();
    machine.route(from, to, links::add);
    return links;
  }
}
