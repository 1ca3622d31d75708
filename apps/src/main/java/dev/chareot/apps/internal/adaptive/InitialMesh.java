package dev.chareot.apps.internal.adaptive;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The initial state: a smooth pulse of tracer, on a mesh that is fully refined wherever there is
 * any.
 */
final class InitialMesh {
  /** The deepest mesh allowed. At this depth the pulse already covers half a million leaves. */
  static final int MAX_LEVELS = 22;

  // The pulse's centre and radius, as fractions of the ring.
  private static final double CENTRE = 0.25;
  private static final double RADIUS = 0.0625;

  private InitialMesh() {}

  /** The initial leaves in order round the ring, with the finest at level {@code levels}. */
  static List<MeshSegment> mesh(int levels) {
    List<MeshSegment> leaves = new ArrayList<>();
    cover(levels, 0, 0, leaves);
    return leaves;
  }

  private static void cover(int levels, int level, int start, List<MeshSegment> leaves) {
    int width = 1 << (levels - level);
    double ring = 1 << levels;
    boolean touched = start / ring <= CENTRE + RADIUS && (start + width) / ring >= CENTRE - RADIUS;
    if (level < MeshSegment.COARSEST_LEVEL || (touched && level < levels)) {
      cover(levels, level + 1, start, leaves);
      cover(levels, level + 1, start + width / 2, leaves);
      return;
    }
    double[] cells = new double[MeshSegment.CELLS];
    Arrays.setAll(
        cells, cell -> density((start + width * (cell + 0.5) / MeshSegment.CELLS) / ring));
    leaves.add(new MeshSegment(start, width, level, cells, 0));
  }

  private static double density(double position) {
    double distance = (position - CENTRE) / RADIUS;
    double height = Math.max(0, 1 - distance * distance);
    return height * height;
  }
}
