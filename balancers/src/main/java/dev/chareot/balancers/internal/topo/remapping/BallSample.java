package dev.chareot.balancers.internal.topo.remapping;

import dev.chareot.balancers.internal.graph.CsrGraph;
import dev.chareot.balancers.internal.topo.cost.MappingModel;

/**
 * Tells thin parts from compact ones without coordinates. For a few processors, it grows a
 * breadth-first ball of as many chares, and compares the traffic that leaves the two. A searched
 * part is more compact than such a ball.
 */
public final class BallSample {
  private static final int SAMPLES = 16;
  private static final int SKIPPED = -1;

  private BallSample() {}

  /** The traffic that leaves the sampled processors, over that of the balls; 0 if there is none. */
  public static double surfaceRatio(MappingModel model, int[] mapping) {
    CsrGraph graph = model.traffic().starGraph();
    int[] sizes = new int[model.processors()];
    double[] surfaces = new double[sizes.length];
    for (int chare = 0; chare < mapping.length; chare++) {
      sizes[mapping[chare]]++;
      surfaces[mapping[chare]] += leaving(graph, chare, mapping);
    }
    int[] ballOf = new int[mapping.length];
    double ofParts = 0;
    double ofBalls = 0;
    for (int sample = 1; sample <= Math.min(SAMPLES, sizes.length); sample++) {
      int seed = SwapSample.pick(sample, mapping.length);
      double surface = surfaceOfBall(graph, seed, sizes[mapping[seed]], ballOf, sample);
      if (surface != SKIPPED) {
        ofParts += surfaces[mapping[seed]];
        ofBalls += surface;
      }
    }
    return ofBalls > 0 ? ofParts / ofBalls : 0;
  }

  /** Marks a ball's chares with its number. It is skipped if the seed's component is too small. */
  private static double surfaceOfBall(
      CsrGraph graph, int seed, int size, int[] ballOf, int number) {
    int[] starts = graph.starts();
    int[] neighbours = graph.neighbours();
    int[] ball = new int[size];
    ball[0] = seed;
    ballOf[seed] = number;
    int found = 1;
    for (int next = 0; next < found && found < size; next++) {
      for (int arc = starts[ball[next]]; arc < starts[ball[next] + 1] && found < size; arc++) {
        if (ballOf[neighbours[arc]] != number) {
          ballOf[neighbours[arc]] = number;
          ball[found++] = neighbours[arc];
        }
      }
    }
    if (found < size) {
      return SKIPPED;
    }
    double surface = 0;
    for (int chare : ball) {
      surface += leaving(graph, chare, ballOf);
    }
    return surface;
  }

  private static double leaving(CsrGraph graph, int chare, int[] partOf) {
    int[] neighbours = graph.neighbours();
    float[] weights = graph.weights();
    int end = graph.starts()[chare + 1];
    double leaving = 0;
    for (int arc = graph.starts()[chare]; arc < end; arc++) {
      leaving += partOf[neighbours[arc]] == partOf[chare] ? 0 : weights[arc];
    }
    return leaving;
  }
}
