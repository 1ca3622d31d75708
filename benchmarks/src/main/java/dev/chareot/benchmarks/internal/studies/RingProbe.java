package dev.chareot.benchmarks.internal.studies;

import dev.chareot.runtime.Chare;
import dev.chareot.runtime.ChareArray;
import dev.chareot.runtime.Gather;
import dev.chareot.runtime.Job;
import dev.chareot.runtime.NoCopy;
import dev.chareot.runtime.Program;
import dev.chareot.runtime.Shape;
import java.util.List;

/**
 * A calibration program: a ring of chares that swap a message with each neighbour, and then compute
 * on what they received.
 */
record RingProbe(int chares, int steps, int doubles) implements Program<Boolean> {
  static final int MESSAGES_PER_CHARE = 2;

  /**
   * The number of passes over a message, chosen so that the work takes far longer than making the
   * message.
   */
  private static final int SWEEPS = 8;

  interface Link {
    void take(int step, @NoCopy double[] values);
  }

  static final class LinkChare extends Chare implements Link {
    private final Gather<double[]> inputs = gather(MESSAGES_PER_CHARE, this::work);
    private final int steps;
    private final double[] values;

    LinkChare(int steps, int doubles) {
      this.steps = steps;
      values = new double[doubles];
    }

    @Override
    protected void onCreate() {
      onResume();
    }

    @Override
    protected void onResume() {
      if (currentStep() < steps) {
        ChareArray<Link> ring = array(Link.class);
        int size = ring.shape().size();
        ring.at((index() + 1) % size).take(currentStep(), values.clone());
        ring.at((index() + size - 1) % size).take(currentStep(), values.clone());
        inputs.expect(currentStep());
      }
    }

    @Override
    public void take(int step, double[] theirs) {
      inputs.add(step, theirs);
    }

    private void work(int step, List<double[]> theirs) {
      double[] left = theirs.get(0);
      double[] right = theirs.get(1);
      for (int sweep = 0; sweep < SWEEPS; sweep++) {
        for (int i = 0; i < values.length; i++) {
          values[i] = Math.sqrt(1 + values[i] + left[i] * right[i] / (1 + sweep));
        }
      }
      sync();
    }
  }

  @Override
  public Boolean run(Job job) {
    job.planSteps(steps);
    job.createArray(Link.class, Shape.of(chares), index -> new LinkChare(steps, doubles));
    return true;
  }
}
