package dev.chareot.monitoring.internal.picture;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.chareot.balancers.LoadGraph;
import dev.chareot.balancers.Mapping;
import dev.chareot.balancers.Score;
import dev.chareot.machine.Machine;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class MappingPictureBuilderTest {
  private static final List<String> MACHINES =
      List.of("torus:4x2x3", "mesh:5x3", "rings:3x2", "torus:2x1x2x3", "myrinet:40", "xt3:30");
  private static final int CHARES = 60;

  @Property(tries = 60, seed = "11")
  void aPictureAddsUpToTheScoreOfItsMapping(@ForAll long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    Machine machine =
        Machine.parse(MACHINES.get(random.nextInt(MACHINES.size())), 1 + random.nextInt(2));
    LoadGraph graph = randomGraph(random);
    Mapping mapping = Mapping.of(random.ints(CHARES, 0, machine.processors()).toArray());

    MappingPicture picture =
        new MappingPictureBuilder(machine).build(graph, mapping, graph::load, String::valueOf);

    Score score = Score.of(graph, machine, mapping);
    float[] byHops = picture.bytesByHops();
    assertClose(
        IntStream.range(0, byHops.length).mapToDouble(h -> h * byHops[h]).sum(), score.hopBytes());
    assertClose(picture.busiestLinks().get(0).bytes(), score.maxLinkBytes());
    assertClose(
        values(picture.map().loads()).max().orElseThrow() / picture.meanLoad(), score.imbalance());
    if (machine.grid().isPresent()) {
      assertClose(values(picture.map().portBytes()).sum(), score.hopBytes());
    }
    assertThat(picture.map().chareNames().stream().map(Integer::valueOf).toList())
        .hasSize(CHARES)
        .isSortedAccordingTo(
            Comparator.comparingInt(mapping::processorOf)
                .thenComparingDouble(chare -> -graph.load(chare)));
  }

  @Test
  void trafficLeavesByThePortOfItsDirection() {
    Machine machine = Machine.parse("torus:4x4", 1);
    LoadGraph graph = LoadGraph.builder(2).edge(0, 1, 100, 1).build();

    MappingPicture picture =
        new MappingPictureBuilder(machine)
            .build(graph, Mapping.of(1, 13), graph::load, String::valueOf);

    float[] expected = new float[16 * 4];
    int negativeY = 3;
    expected[1 * 4 + negativeY] = 100;
    assertThat(picture.map().portBytes()).isEqualTo(expected);
  }

  private static LoadGraph randomGraph(SplittableRandom random) {
    LoadGraph.Builder graph = LoadGraph.builder(CHARES);
    for (int chare = 0; chare < CHARES; chare++) {
      graph.load(chare, random.nextInt(1, 1000));
      graph.edge(chare, (chare + random.nextInt(1, CHARES)) % CHARES, random.nextInt(1, 500), 1);
      graph.multicast(chare, random.ints(5, 0, CHARES).distinct().toArray(), 70, 30);
    }
    return graph.build();
  }

  private static DoubleStream values(float[] floats) {
    return IntStream.range(0, floats.length).mapToDouble(i -> floats[i]);
  }

  private static void assertClose(double actual, double expected) {
    assertThat(actual).isCloseTo(expected, within(1e-5 * expected));
  }
}
