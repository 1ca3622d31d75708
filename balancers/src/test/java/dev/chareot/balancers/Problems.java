package dev.chareot.balancers;

import dev.chareot.machine.Machine;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ArbitrarySupplier;

/** Small problems with a bit of everything: pins, idle and heavy chares, edges and multicasts. */
public final class Problems implements ArbitrarySupplier<Problem> {
  private static final List<String> MACHINES =
      List.of("mesh:1", "torus:2", "torus:5", "mesh:3x4", "torus:4x1x3", "torus:2x3x2x2");

  @Override
  public Arbitrary<Problem> get() {
    return Arbitraries.longs().map(Problems::generate);
  }

  /** The problem that a seed stands for. */
  public static Problem generate(long seed) {
    Random random = new Random(seed);
    String spec = MACHINES.get(random.nextInt(MACHINES.size()));
    Machine machine = Machine.parse(spec, random.nextInt(1, 4));
    LoadGraph graph = graph(random.nextInt(1, 120), random);
    return Problem.builder(graph, machine)
        .current(Mapping.of(random.ints(graph.chares(), 0, machine.processors()).toArray()))
        .effort(Effort.FAST)
        .seed(seed)
        .build();
  }

  /** A problem on up to five JVMs, which hold any processors, and are from 0 to 100 hops apart. */
  public static Problem onRandomJvms(Problem problem, Random random) {
    double[][] costs = new double[5][5];
    for (int a = 0; a < costs.length; a++) {
      for (int b = 0; b < a; b++) {
        costs[a][b] = new double[] {0, 1, 10, 100}[random.nextInt(4)];
        costs[b][a] = costs[a][b];
      }
    }
    int[] jvms = random.ints(problem.machine().processors(), 0, costs.length).toArray();
    return problem.toBuilder().jvms(jvms, costs).build();
  }

  private static LoadGraph graph(int chares, Random random) {
    LoadGraph.Builder graph = LoadGraph.builder(chares);
    boolean pins = random.nextBoolean();
    boolean coordinates = random.nextBoolean();
    for (int chare = 0; chare < chares; chare++) {
      graph.load(chare, random.nextInt(10) * (random.nextInt(100) == 0 ? 20 : 1));
      if (pins && random.nextInt(8) == 0) {
        graph.pin(chare);
      }
      if (coordinates && random.nextBoolean()) {
        graph.coordinates(chare, random.doubles(random.nextInt(1, 4)).toArray());
      }
    }
    for (int left = random.nextInt(3 * chares); left > 0; left--) {
      graph.edge(random.nextInt(chares), random.nextInt(chares), random.nextInt(100), 1);
    }
    for (int left = random.nextInt(8); left > 0; left--) {
      int[] members = random.ints(random.nextInt(30), 0, chares).toArray();
      graph.multicast(random.nextInt(chares), members, random.nextInt(100), random.nextInt(100));
    }
    return graph.build();
  }
}
