package dev.chareot.apps.internal.stencil;

import dev.chareot.apps.internal.arguments.ArgumentParser;
import dev.chareot.runtime.BadInputException;
import dev.chareot.runtime.Job;
import dev.chareot.runtime.Shape;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The stencil's arguments, and the limits on them. */
@Command(
    description = "A k-point stencil on a periodic grid; 100 steps by default.",
    footer = "  chareot run stencil --chares 16x16x16 --hotspot --machine torus:4x4x4")
final class StencilOptions {
  /**
   * The largest block with its halo. It must fit one array, and tables of its rows are built before
   * the run.
   */
  private static final double MAX_PADDED_POINTS = 1 << 26;

  /** A lower bound on a chare's memory besides its points, so that no grid that fits is refused. */
  private static final double MIN_CHARE_BYTES = 150;

  @Option(
      names = "--chares",
      paramLabel = "AxBxC",
      description = "Chares along each axis, in any number of dimensions (default: 8x8x8).")
  String chares = "8x8x8";

  @Option(
      names = "--block",
      paramLabel = "N",
      description = "Points along each side of a chare (default: 16).")
  int block = 16;

  @Option(
      names = "--points",
      paramLabel = "K",
      description =
          "Points in the mean: 3; 5 or 9; 7, 19 or 27; and so on by dimension"
              + " (default: the centre and its neighbours along each axis).")
  @Nullable Integer points;

  @Option(names = "--hotspot", description = "Add a moving region of extra work.")
  boolean hotspot;

  StencilPlan plan(int steps, Job job) {
    Shape shape = shape();
    int dimensions = shape.dimensions();
    ArgumentParser.requireRange("--block", block, 1, Integer.MAX_VALUE);
    requireRoom(shape, job);
    List<int[]> directions =
        StencilOffsets.forPoints(dimensions, points == null ? 2 * dimensions + 1 : points);
    return new StencilPlan(shape, new StencilKernel(dimensions, block, directions), steps, hotspot);
  }

  private Shape shape() {
    String[] extents = chares.split("[xX]", -1);
    if (!Stream.of(extents).allMatch(extent -> extent.matches("0*[1-9][0-9]*"))) {
      throw new BadInputException(
          "--chares must be positive counts such as 16x16x16, not '" + chares + "'");
    }
    try {
      return Shape.of(Stream.of(extents).mapToInt(Integer::parseInt).toArray());
    } catch (IllegalArgumentException tooLarge) {
      throw new BadInputException(
          "--chares %s is more than %d chares".formatted(chares, Integer.MAX_VALUE));
    }
  }

  private void requireRoom(Shape shape, Job job) {
    double padded = Math.pow(block + 2.0, shape.dimensions());
    if (padded > MAX_PADDED_POINTS) {
      throw new BadInputException(
          "--block %d in %d dimensions is more than %.0f points a chare, halo included"
              .formatted(block, shape.dimensions(), MAX_PADDED_POINTS));
    }
    double chareBytes = MIN_CHARE_BYTES + Double.BYTES * Math.pow(block, shape.dimensions());
    job.requireHeap(
        shape.size() * chareBytes + Math.min(job.workers(), shape.size()) * padded * Double.BYTES,
        "--chares %s with --block %d".formatted(chares, block));
  }
}
