package dev.chareot.apps.internal.md.decomposition;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chareot.apps.internal.md.input.SimulationLoader;
import dev.chareot.apps.internal.md.system.Simulation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class DecompositionTest {
  private static final Simulation SLAB = slab();

  @Test
  void aLargeMachineGetsTwoAwayPatchesEvenWithAShortCutoff() {
    PatchGrid small = PatchGrid.choose(SLAB, 2);
    PatchGrid large = PatchGrid.choose(SLAB, 4096);

    assertThat(small.axes()).allMatch(axis -> axis.reach() == 1);
    assertThat(large.axes().get(0).reach()).isEqualTo(2);
    assertThat(large.size()).isGreaterThan(2 * small.size());
  }

  @Test
  void fewProcessorsGetLargerPatchesButSeveralEach() {
    assertThat(PatchGrid.choose(SLAB, 2).size())
        .isEqualTo(PatchGrid.choose(SLAB, 4).size())
        .isGreaterThanOrEqualTo(12)
        .isLessThan(PatchGrid.choose(SLAB, 32).size());
  }

  @Property(tries = 100, seed = "3")
  void clustersAlongALineAreRunsOfNeighbours(
      @ForAll long seed, @ForAll @IntRange(max = 90) int atoms) {
    SplittableRandom random = new SplittableRandom(seed);
    double[] positions = new double[3 * atoms];
    // Whole numbers make ties.
    Arrays.setAll(positions, i -> i % 3 == 1 ? random.nextInt(40) : 0);
    int[] ids = IntStream.range(0, atoms).toArray();

    AtomSet sorted =
        ClusterOrder.sort(
            new AtomSet(ids, positions, new double[3 * atoms], new int[3 * atoms]), 8);

    assertThat(sorted.ids()).containsExactlyInAnyOrder(ids);
    double[] along = new double[atoms];
    Arrays.setAll(along, slot -> positions[3 * sorted.ids()[slot] + 1]);
    for (int first = 0; first < atoms; first += 8) {
      Arrays.sort(along, first, Math.min(atoms, first + 8));
    }
    assertThat(along).isSorted();
  }

  @Test
  void widePatchesExchangeAtomsAfterSeveralCycles() {
    Simulation longSteps = slab("stepsPerCycle=10", "timestep=4");
    Simulation shortCycle = slab("stepsPerCycle=1");

    assertThat(PatchGrid.choose(SLAB, 4096).stepsPerExchange()).isEqualTo(20);
    assertThat(PatchGrid.choose(SLAB, 2).stepsPerExchange()).isEqualTo(80);
    assertThat(PatchGrid.choose(longSteps, 2).stepsPerExchange()).isEqualTo(20);
    assertThat(PatchGrid.choose(shortCycle, 2).stepsPerExchange()).isEqualTo(4);
  }

  private static Simulation slab(String... more) {
    List<String> keywords = new ArrayList<>(List.of("cutoff=9", "switchdist=8", "pairlistdist=10"));
    keywords.addAll(List.of(more));
    return SimulationLoader.builtIn(keywords, OptionalInt.of(0), 1, warning -> {});
  }
}
