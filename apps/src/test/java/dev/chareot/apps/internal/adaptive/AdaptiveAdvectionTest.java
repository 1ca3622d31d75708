package dev.chareot.apps.internal.adaptive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.chareot.apps.internal.Runs;
import dev.chareot.runtime.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class AdaptiveAdvectionTest {
  private static final int LEVELS = 6;
  private static final int STEPS = 150;

  /** The integral of (1 - x²)² from -1 to 1, times the pulse's radius. */
  private static final double PULSE_MASS = 16.0 / 15 / 16;

  @ParameterizedTest
  @MethodSource(Runs.WAYS)
  void matchesASerialMeshBitForBit(Settings settings) {
    List<MeshSegment> serial = serialMesh();

    AdaptiveAdvection.Result result =
        Runs.run(settings.steps(STEPS), new AdaptiveAdvection(), "--levels=" + LEVELS).result();

    MeshTotals expected =
        serial.stream()
            .map(MeshSegment::totals)
            .reduce(MeshTotals.Sum.INSTANCE::combine)
            .orElseThrow();
    assertThat(result.checksum()).isEqualTo("%016x".formatted(expected.hash()));
    assertThat(result.leaves()).isEqualTo(serial.size());
    assertThat(result.splits()).isEqualTo(expected.splits()).isGreaterThan(10);
    assertThat(result.merges()).isGreaterThan(5);
    assertThat(result.mass()).isCloseTo(mass(InitialMesh.mesh(LEVELS)), within(1e-14));
  }

  @Test
  void thePulseKeepsItsMassAndMovesAtTheSpeedOfTheFlow() {
    List<MeshSegment> mesh = serialMesh();
    double ring = 1 << LEVELS;

    double moment =
        mesh.stream().mapToDouble(leaf -> leaf.mass() * (leaf.start() + leaf.width() / 2.0)).sum();

    double travelled = STEPS * MeshSegment.COURANT / MeshSegment.CELLS / ring;
    assertThat(mass(mesh)).isCloseTo(PULSE_MASS, within(1e-6));
    assertThat(moment / mass(mesh) / ring).isCloseTo(0.25 + travelled, within(1e-4));
  }

  @Test
  void refusesAMeshCoarserThanItsRoots() {
    assertThat(Runs.refusal(new AdaptiveAdvection(), "--levels", "2")).contains("--levels");
  }

  private static double mass(List<MeshSegment> mesh) {
    return mesh.stream().mapToDouble(MeshSegment::mass).sum();
  }

  private static List<MeshSegment> serialMesh() {
    List<MeshSegment> mesh = InitialMesh.mesh(LEVELS);
    for (int step = 0; step < STEPS; step++) {
      mesh = advanceAndMerge(step == 0 ? mesh : split(mesh));
    }
    return mesh;
  }

  private static List<MeshSegment> split(List<MeshSegment> mesh) {
    return mesh.stream()
        .flatMap(
            leaf ->
                leaf.needsSplit() ? Stream.of(leaf.leftHalf(), leaf.rightHalf()) : Stream.of(leaf))
        .toList();
  }

  private static List<MeshSegment> advanceAndMerge(List<MeshSegment> mesh) {
    List<MeshSegment> later = new ArrayList<>();
    MeshSegment left = mesh.get(mesh.size() - 1);
    for (MeshSegment leaf : mesh) {
      MeshSegment advanced = leaf.advance(left.outflow());
      boolean siblings = left.isLeftHalf() && left.level() == leaf.level();
      boolean merges = siblings && left.mayMerge() && leaf.mayMerge();
      later.add(merges ? later.remove(later.size() - 1).merge(advanced) : advanced);
      left = leaf;
    }
    return later;
  }
}
