package dev.chareot.runtime;

import dev.chareot.balancers.LoadGraph;
import dev.chareot.balancers.Mapping;
import java.util.function.IntToDoubleFunction;

/** Chares that send along the edges of some traffic in each step, and note where they ran. */
final class Talkers implements Program<Boolean> {
  /** What a message of a talker counts as, with its header. */
  static final double MESSAGE_BYTES = 24;

  private final Traffic traffic;
  private final IntToDoubleFunction load;

  /**
   * By step. It is filled in only where all workers share one heap, and is no part of the program.
   */
  private final transient int[][] processors;

  interface Listener {
    void hear(long word);
  }

  Talkers(Traffic traffic, IntToDoubleFunction load, int steps) {
    this.traffic = traffic;
    this.load = load;
    this.processors = new int[steps][traffic.targets().length];
  }

  @Override
  public Boolean run(Job job) {
    ReadOnly<Talkers> script = job.readOnly(this);
    job.planSteps(processors.length);
    job.createArray(Listener.class, traffic.shape(), index -> new Talker(script));
    job.awaitQuiescence();
    return true;
  }

  LoadGraph graph() {
    return traffic.graph(load, MESSAGE_BYTES);
  }

  /** Where the chares were in a step, counted from 0. */
  Mapping mappingAt(int step) {
    return Mapping.of(processors[step]);
  }

  private static final class Talker extends Chare implements Listener {
    private final ReadOnly<Talkers> script;

    Talker(ReadOnly<Talkers> script) {
      this.script = script;
    }

    @Override
    protected void onCreate() {
      onResume();
    }

    @Override
    protected void onResume() {
      Talkers talkers = script.get();
      if (currentStep() < talkers.processors.length) {
        talkers.processors[currentStep()][index()] = processor();
        declareLoad(talkers.load.applyAsDouble(index()));
        for (int target : talkers.traffic.targets()[index()]) {
          array(Listener.class).at(target).hear(index());
        }
        sync();
      }
    }

    @Override
    public void hear(long word) {}
  }
}
