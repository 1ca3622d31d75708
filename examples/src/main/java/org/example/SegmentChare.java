package org.example;

import dev.chareot.runtime.Callback;
import dev.chareot.runtime.Chare;
import dev.chareot.runtime.ChareArray;
import dev.chareot.runtime.Gather;
import dev.chareot.runtime.Gauge;
import dev.chareot.runtime.ReadOnly;
import dev.chareot.runtime.Reducers;
import java.util.Arrays;
import java.util.List;

/** Some points of the ring. Each step it swaps its edges with the segments on either side. */
final class SegmentChare extends Chare implements Segment {
  private static final int LEFT = 0;
  private static final int RIGHT = 1;

  private final Gather<Double> edges = gather(2, this::relax);
  private final ReadOnly<Integer> steps;
  private final Gauge middle;
  private double[] points;

  /** Later segments are longer, so that there is something to balance. */
  SegmentChare(int index, ReadOnly<Integer> steps, Gauge middle) {
    this.steps = steps;
    this.middle = middle;
    points = new double[16 + 8 * index];
    Arrays.fill(points, index == 0 ? 100 : 0);
  }

  @Override
  public void start() {
    onResume();
  }

  @Override
  protected void onResume() {
    if (currentStep() < steps.get()) {
      ChareArray<Segment> ring = array(Segment.class);
      int last = points.length - 1;
      ring.at(ring.shape().neighbour(index(), -1)).edge(currentStep(), RIGHT, points[0]);
      ring.at(ring.shape().neighbour(index(), 1)).edge(currentStep(), LEFT, points[last]);
      edges.expect(currentStep());
    }
  }

  @Override
  public void edge(int step, int side, double temperature) {
    edges.add(step, side, temperature);
  }

  private void relax(int step, List<Double> outside) {
    points = smoothed(outside.get(LEFT), outside.get(RIGHT));
    declareLoad(points.length);
    if (index() == 0) {
      middle.set(points[points.length / 2]);
    }
    sync();
  }

  @Override
  public void reportHottest(Callback<Double> to) {
    contribute(Reducers.MAX, Arrays.stream(points).max().orElseThrow(), to);
  }

  private double[] smoothed(double left, double right) {
    double[] next = new double[points.length];
    for (int i = 0; i < next.length; i++) {
      double before = i == 0 ? left : points[i - 1];
      double after = i == next.length - 1 ? right : points[i + 1];
      next[i] = (before + points[i] + after) / 3;
    }
    return next;
  }
}
