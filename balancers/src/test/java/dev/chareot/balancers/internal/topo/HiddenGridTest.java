package dev.chareot.balancers.internal.topo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.chareot.balancers.LoadGraph;
import dev.chareot.balancers.Problem;
import dev.chareot.balancers.Score;
import dev.chareot.balancers.Workloads;
import dev.chareot.balancers.internal.topo.cost.MappingModel;
import dev.chareot.balancers.internal.topo.lattice.ChareLattice;
import dev.chareot.machine.Machine;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.Collectors;
import net.jqwik.api.Assume;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class HiddenGridTest {
  @Property(tries = 60, seed = "1")
  void aShuffledStencilIsMappedAsWellAsByHand(@ForAll Random random, @ForAll Stencil.Reach reach) {
    int[] shape = random.ints(random.nextInt(1, 4), 2, 7).toArray();
    int[] sizes = Arrays.stream(shape).map(side -> side * random.nextInt(1, 4)).toArray();

    // With equal diagonals, cells that have the same neighbours cannot be told apart.
    Assume.that(
        reach != Stencil.Reach.EQUAL_DIAGONALS || Arrays.stream(sizes).allMatch(n -> n > 3));
    Stencil stencil = new Stencil(sizes, random.nextBoolean(), reach);
    String sides =
        Arrays.stream(shape).mapToObj(Integer::toString).collect(Collectors.joining("x"));
    Machine machine = Machine.parse((random.nextBoolean() ? "torus:" : "mesh:") + sides, 1);
    LoadGraph graph = stencil.graph();
    Score byHand = Score.of(graph, machine, stencil.byHand(machine.grid().orElseThrow()));

    Score score = mapped(graph, machine);

    assertThat(score.imbalance()).isCloseTo(1, within(0.05));
    assertThat(score.hopBytes())
        .as("%s %s on %s", Arrays.toString(sizes), stencil, machine)
        .isLessThanOrEqualTo(byHand.hopBytes());
  }

  @Example
  void aSheetFoldsIntoATorusOfMoreDimensions() {
    LoadGraph sheet = new Stencil(new int[] {16, 16}, true, Stencil.Reach.AXES).graph();

    assertThat(mapped(sheet, Machine.parse("torus:4x4x4x4", 1)).hopsPerByte()).isEqualTo(1);
  }

  @Example
  void aSmallGridTakesACornerOfALargeMachine() {
    LoadGraph cube = new Stencil(new int[] {5, 6, 7}, false, Stencil.Reach.AXES).graph();

    assertThat(mapped(cube, Machine.parse("torus:8x8x8", 1)).hopsPerByte()).isEqualTo(1);
  }

  @Example
  void theCoresOfANodeShareOneBlock() {
    LoadGraph cube = new Stencil(new int[] {6, 6, 6}, true, Stencil.Reach.AXES).graph();

    assertThat(mapped(cube, Machine.parse("torus:3x3x3", 8)).hopsPerByte()).isEqualTo(0.5);
  }

  @Example
  void theGridOfPatchesIsFoundBehindTheirComputes() {
    MappingModel model = modelOf(Workloads.molecules(5, 1000, 0));

    ChareLattice lattice =
        ChareLattice.find(model.traffic().starGraph(), model.loads()).orElseThrow();

    assertThat(lattice.sizes()).containsExactly(5, 5, 5);
    assertThat(lattice.wraps()).containsOnly(true);
  }

  @Example
  void anIrregularMeshIsNoGrid() {
    MappingModel model = modelOf(Meshes.scattered(400, 1).build());

    assertThat(ChareLattice.find(model.traffic().starGraph(), model.loads())).isEmpty();
  }

  private static MappingModel modelOf(LoadGraph graph) {
    return MappingModel.of(Problem.builder(graph, Machine.local(2)).build(), Machine.local(2), 0);
  }

  private static Score mapped(LoadGraph graph, Machine machine) {
    return Score.of(
        graph, machine, new TopoBalancer().balance(Problem.builder(graph, machine).build()));
  }
}
