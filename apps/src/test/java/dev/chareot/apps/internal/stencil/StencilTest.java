package dev.chareot.apps.internal.stencil;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.chareot.apps.internal.Runs;
import dev.chareot.machine.Machine;
import dev.chareot.runtime.LoadSource;
import dev.chareot.runtime.Phase;
import dev.chareot.runtime.Placement;
import dev.chareot.runtime.RunReport;
import dev.chareot.runtime.Settings;
import dev.chareot.runtime.Shape;
import java.util.List;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class StencilTest {
  private static final int STEPS = 16;

  @Property(tries = 40)
  void matchesASerialLoopOnAnyGrid(
      @ForAll @Size(min = 1, max = 4) List<@IntRange(min = 1, max = 3) Integer> extents,
      @ForAll @IntRange(min = 1, max = 6) int wantedBlock,
      @ForAll @IntRange(min = 1, max = 4) int axes,
      @ForAll @IntRange(max = 3) int steps,
      @ForAll long seed) {
    int block = extents.size() == 4 ? Math.min(2, wantedBlock) : wantedBlock;
    Shape grid = Shape.of(extents.stream().mapToInt(extent -> extent * block).toArray());
    SerialStencil serial = new SerialStencil(grid, axes);
    String chares = extents.stream().map(String::valueOf).collect(Collectors.joining("x"));

    Stencil.Result result =
        run(
                Runs.simulated(seed).steps(steps),
                "--chares %s --block %d --points %d".formatted(chares, block, serial.points()))
            .result();

    assertThat(result.overlap()).isCloseTo(serial.overlap(steps), within(1e-12 * grid.size()));
  }

  @ParameterizedTest
  @MethodSource(Runs.WAYS)
  void theChecksumDependsNeitherOnTheRunNorOnTheCut(Settings settings) {
    String whole = checksum(Runs.simulated(1).steps(STEPS), "--chares 1x1 --block 20 --points 9");

    assertThat(checksum(settings.steps(STEPS), "--chares 4x4 --block 5 --points 9 --hotspot"))
        .isEqualTo(whole);
  }

  @Test
  void theChecksumTellsFieldsApart() {
    assertThat(checksum(Runs.simulated(1).steps(1), "--chares 2x2"))
        .isNotEqualTo(checksum(Runs.simulated(1).steps(2), "--chares 2x2"));
  }

  @Test
  void balancingARandomPlacementCutsHopBytesToAQuarter() {
    Settings settings = declared("torus:8x8").placement(Placement.RANDOM);

    List<Phase> phases = run(settings, "--chares 32x32 --block 2").phases();

    assertThat(phases.get(1).hopBytes()).isLessThan(0.25 * phases.get(0).hopBytes());
    assertThat(phases.get(1).imbalance()).isLessThanOrEqualTo(1.05);
  }

  @Test
  void balancingSpreadsTheHotspot() {
    List<Phase> phases = run(declared("torus:4x2"), "--chares 16x16 --block 2 --hotspot").phases();

    assertThat(phases.get(0).imbalance()).isGreaterThan(1.5);
    assertThat(phases.get(1).imbalance()).isLessThan(1.2);
  }

  @Test
  void theHotspotMoves() {
    Shape ring = Shape.of(8);

    assertThat(MovingHotspot.extraSweeps(ring, 0, 0)).isPositive();
    assertThat(MovingHotspot.extraSweeps(ring, 0, 500)).isZero();
    assertThat(MovingHotspot.extraSweeps(ring, 4, 500)).isPositive();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --points 9                   | valid counts are: 7, 19, 27
          --chares 4x0                 | positive counts
          --chares 4x                  | positive counts
          --chares 99999x99999         | more than 2147483647 chares
          --chares 1000x1000x1000      | raise -Xmx
          --block 0                    | --block must be
          --block 100000               | halo included
          --blocks 4                   | Unknown option
          """)
  void refusesWhatItCannotRun(String arguments, String cause) {
    assertThat(Runs.refusal(new Stencil(), arguments.split(" "))).contains(cause);
  }

  private static Settings declared(String machine) {
    return new Settings()
        .machine(Machine.parse(machine, 1))
        .load(LoadSource.DECLARED)
        .steps(4)
        .balanceEvery(2);
  }

  private static String checksum(Settings settings, String arguments) {
    return run(settings, arguments).result().checksum();
  }

  private static RunReport<Stencil.Result> run(Settings settings, String arguments) {
    return Runs.run(settings, new Stencil(), arguments.split(" "));
  }
}
