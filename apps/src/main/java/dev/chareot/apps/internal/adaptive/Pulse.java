package dev.chareot.apps.internal.adaptive;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The first state: a smooth bump of tracer, on a mesh that is finest wherever there is any. */
final class Pulse {
  /** At this depth the bump already covers half a million leaves. */
  static final int MAX_LEVELS = 22;

  // As shares of the ring.
  private static final double CENTRE = 0.25;
  private static final double RADIUS = 0.0625;

  private Pulse() {}

  /** The leaves, in order round a ring whose finest ones are at this level. */
  static List<Segment> mesh(int levels) {
    List<Segment> leaves = new ArrayList<>();
    cover(levels, 0, 0, leaves);
    return leaves;
  }

  private static void cover(int levels, int level, int start, List<Segment> leaves) {
    int width = 1 << (levels - level);
    double ring = 1 << levels;
    boolean touched = start / ring <= CENTRE + RADIUS && (start + width) / ring >= CENTRE - RADIUS;
    if (level < Segment.COARSEST_LEVEL || (touched && level < levels)) {
      cover(levels, level + 1, start, leaves);
      cover(levels, level + 1, start + width / 2, leaves);
      return;
    }
    double[] cells = new double[Segment.CELLS];
    Arrays.setAll(cells, cell -> density((start + width * (cell + 0.5) / Segment.CELLS) / ring));
    leaves.add(new Segment(start, width, level, cells, 0));
  }

  private static double density(double position) {
    double distance = (position - CENTRE) / RADIUS;
    double height = Math.max(0, 1 - distance * distance);
    return height * height;
  }
}
