package dev.chareot.runtime.internal.balancing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chareot.balancers.LoadGraph;
import dev.chareot.balancers.LoadHistory;
import dev.chareot.balancers.Mapping;
import dev.chareot.machine.Machine;
import dev.chareot.runtime.internal.measurement.LoadSnapshot;
import dev.chareot.runtime.internal.measurement.WorkerSpeeds;
import dev.chareot.runtime.internal.measurement.WorkerUsage;
import dev.chareot.runtime.internal.model.Roster;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class LoanPlannerTest {
  private static final int PROCESSORS = 16;
  private static final int CHARES = 256;

  /** Sixteen even processors do not make three even workers. */
  @Test
  void loansEvenOutWorkersThatHaveUnequalBlocks() {
    Roster roster = rosterOf(3);
    double[] loads = new double[CHARES];
    Arrays.fill(loads, 1);
    LoadSnapshot snapshot = snapshotOf(roster, loads, WorkerSpeeds.equal(3));
    LoanPlanner loans = new LoanPlanner(roster, 1);

    assertThat(loans.imbalance(snapshot, snapshot.workers())).isEqualTo(1.125);
    assertThat(loans.imbalance(snapshot, loans.assign(snapshot, snapshot.mapping())))
        .isLessThan(1.04);
  }

  @Test
  void aSlowWorkerLendsInProportionToItsSpeed() {
    Roster roster = rosterOf(2);
    double[] loads = new double[CHARES];
    Arrays.fill(loads, 1);
    WorkerSpeeds speeds =
        WorkerSpeeds.of(List.of(new WorkerUsage(0, 1, 0), new WorkerUsage(0, 0.5, 0)));
    LoadSnapshot snapshot = snapshotOf(roster, loads, speeds);

    int[] workers = new LoanPlanner(roster, 1).assign(snapshot, snapshot.mapping());

    assertThat(Arrays.stream(workers).sum()).isBetween(CHARES / 3 - 6, CHARES / 3 + 3);
  }

  @Property(tries = 40, seed = "17")
  void loansStayInTheirJvmLeavePinnedCharesAndEvenOutEachJvm(
      @ForAll long seed,
      @ForAll @IntRange(min = 1, max = 3) int first,
      @ForAll @IntRange(min = 2, max = 3) int second) {
    Roster roster = rosterOf(first, second);
    Random random = new Random(seed);
    double[] weights = random.doubles(PROCESSORS, 0.5, 2).toArray();
    double[] loads =
        IntStream.range(0, CHARES)
            .mapToDouble(chare -> weights[chare * PROCESSORS / CHARES])
            .toArray();
    LoadSnapshot snapshot = snapshotOf(roster, loads, WorkerSpeeds.equal(first + second));

    int[] workers = new LoanPlanner(roster, seed).assign(snapshot, snapshot.mapping());

    double[] byWorker = new double[first + second];
    for (int chare = 0; chare < CHARES; chare++) {
      int owner = snapshot.workers()[chare];
      assertThat(roster.together(workers[chare], owner)).isTrue();
      assertThat(workers[chare] == owner || !snapshot.graph().isPinned(chare)).isTrue();
      byWorker[workers[chare]] += loads[chare];
    }
    DoubleSummaryStatistics secondJvm =
        Arrays.stream(byWorker, first, first + second).summaryStatistics();
    assertThat(secondJvm.getMax()).isLessThanOrEqualTo(1.05 * secondJvm.getAverage());
  }

  private static Roster rosterOf(Integer... workersOfJvms) {
    return Roster.of(List.of(workersOfJvms), Machine.parse("torus:" + PROCESSORS, 1), 0);
  }

  /** A ring of chares, in equal runs on the processors, with every tenth pinned. */
  private static LoadSnapshot snapshotOf(Roster roster, double[] loads, WorkerSpeeds speeds) {
    LoadGraph.Builder graph = LoadGraph.builder(CHARES);
    for (int chare = 0; chare < CHARES; chare++) {
      graph.load(chare, loads[chare]).edge(chare, (chare + 1) % CHARES, 100, 1);
      if (chare % 10 == 0) {
        graph
            .pin(chare)
            .multicast(chare, new int[] {(chare + 2) % CHARES, (chare + 99) % CHARES}, 10, 10);
      }
    }
    Mapping mapping =
        Mapping.of(IntStream.range(0, CHARES).map(chare -> chare * PROCESSORS / CHARES).toArray());
    return new LoadSnapshot(
        10,
        graph.build(),
        List.of(),
        mapping,
        LoanPlanner.owners(roster, mapping),
        speeds,
        true,
        LoadHistory.EMPTY,
        0);
  }
}
