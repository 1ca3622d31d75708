package dev.chareot.balancers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.chareot.machine.Machine;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class LoadHistoryTest {
  @Example
  void anIdFollowsCollectionAndIndexUnlessOneIsGiven() {
    LoadGraph before = LoadGraph.builder(2).identity(0, "Aa", 5).identity(1, "BB", 5).build();
    LoadGraph.Builder builder = LoadGraph.builder(3).id(0, -7).identity(0, "map", 0);
    builder.identity(2, "Aa", 5).addChare();
    LoadGraph after = builder.build();

    assertThat(after.id(2)).isEqualTo(before.id(0)).isNotEqualTo(before.id(1));
    assertThat(List.of(after.id(0), after.id(1), after.id(3))).containsExactly(-7L, 1L, 3L);
  }

  @Example
  void withoutAHistoryTheGraphIsTheOnlyPhase() {
    Problem problem = problem(LoadGraph.builder(1).load(0, 3).build()).step(9).build();

    assertThat(problem.recentLoads(0)).containsExactly(3);
    assertThat(problem.recentSteps()).containsExactly(9);
  }

  @Example
  void theLastEightPhasesReachEveryStageOfAChain() {
    LoadGraph graph = LoadGraph.builder(1).build();
    LoadHistory history = LoadHistory.EMPTY;
    double[] observed = new double[1];
    for (int phase = 1; phase <= 10; phase++) {
      observed[0] = phase;
      history = history.with(10 * phase, graph, observed);
    }
    List<Problem> seen = new ArrayList<>();
    Balancer stage =
        problem -> {
          seen.add(problem);
          return problem.current();
        };

    new BalancerChain(List.of(stage, stage))
        .balance(problem(graph).step(100).history(history).threads(3).build());

    assertThat(seen.get(1).step()).isEqualTo(100);
    assertThat(seen.get(1).threads()).isEqualTo(3);
    assertThat(seen.get(1).recentLoads(0)).containsExactly(10, 9, 8, 7, 6, 5, 4, 3);
    assertThat(seen.get(1).recentSteps()).containsExactly(100, 90, 80, 70, 60, 50, 40, 30);
  }

  @Property(tries = 50, seed = "1")
  void loadsFollowTheirCharesAsOthersComeAndGo(@ForAll long seed) {
    Random random = new Random(seed);
    List<Long> all = new ArrayList<>(random.longs(40).boxed().toList());
    List<List<Long>> phases = new ArrayList<>();
    LoadHistory history = LoadHistory.EMPTY;
    for (int phase = 0; phase < 4; phase++) {
      Collections.shuffle(all, random);
      List<Long> ids = List.copyOf(all.subList(0, random.nextInt(all.size())));
      phases.add(0, ids);
      double[] loads = ids.stream().mapToDouble(ids::indexOf).toArray();
      history = history.with(phase, named(ids), loads);
    }

    Problem problem = problem(named(all)).history(history).build();

    for (int chare = 0; chare < all.size(); chare++) {
      long id = all.get(chare);
      assertThat(problem.recentLoads(chare))
          .isEqualTo(
              phases.stream()
                  .mapToDouble(ids -> ids.contains(id) ? ids.indexOf(id) : Double.NaN)
                  .toArray());
    }
  }

  @Example
  void charesThatShareAnIdAreMatchedInTurn() {
    LoadHistory history = LoadHistory.EMPTY.with(1, named(List.of(4L, 4L)), new double[] {1, 2});
    Problem problem = problem(named(List.of(9L, 4L, 4L))).history(history).build();

    assertThat(problem.recentLoads(1)).containsExactly(1);
    assertThat(problem.recentLoads(2)).containsExactly(2);
  }

  @Example
  void refusesLoadsStepsAndThreadsThatDoNotFit() {
    LoadGraph graph = LoadGraph.builder(1).build();
    for (double[] loads : new double[][] {{}, {-1}, {Double.NaN}, {Double.POSITIVE_INFINITY}}) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> LoadHistory.EMPTY.with(0, graph, loads));
    }
    assertThatIllegalArgumentException().isThrownBy(() -> problem(graph).step(-1));
    assertThatIllegalArgumentException().isThrownBy(() -> problem(graph).threads(0));
  }

  private static LoadGraph named(List<Long> ids) {
    LoadGraph.Builder graph = LoadGraph.builder(0);
    ids.forEach(id -> graph.id(graph.addChare(), id));
    return graph.build();
  }

  private static Problem.Builder problem(LoadGraph graph) {
    return Problem.builder(graph, Machine.local(2));
  }
}
