package dev.chareot.runtime;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** A chare that does as its test says. Code reaches it as a read-only value, so it can move. */
class Puppet extends Chare implements Performer {
  static final int PARTS = 2;

  final List<Long> received = new ArrayList<>();
  final Gather<Long> parts = gather(PARTS, this::gathered);
  Object held;
  private final ReadOnly<Consumer<Puppet>> opening;

  Puppet() {
    this(null);
  }

  Puppet(ReadOnly<Consumer<Puppet>> opening) {
    this.opening = opening;
  }

  /** A puppet that takes part in balancing points. It acts at the start of each of its steps. */
  static final class Stepping extends Puppet {
    private final int lastStep;
    private final ReadOnly<Consumer<Puppet>> eachStep;

    Stepping(int lastStep, ReadOnly<Consumer<Puppet>> eachStep) {
      this.lastStep = lastStep;
      this.eachStep = eachStep;
    }

    @Override
    protected void onCreate() {
      onResume();
    }

    @Override
    protected double[] position() {
      return new double[] {processor()};
    }

    @Override
    protected void onResume() {
      if (currentStep() < lastStep) {
        perform(eachStep);
      }
    }
  }

  @Override
  protected void onCreate() {
    if (opening != null) {
      perform(opening);
    }
  }

  @Override
  public void perform(ReadOnly<Consumer<Puppet>> act) {
    act.get().accept(this);
  }

  @Override
  public void receive(long value) {
    received.add(value);
  }

  @Override
  public void take(Object value, ReadOnly<Consumer<Puppet>> act) {
    held = value;
    perform(act);
  }

  @Override
  public void lend(Object value, ReadOnly<Consumer<Puppet>> act) {
    take(value, act);
  }

  @Override
  public void part(int step, int slot, long value) {
    parts.add(step, slot, value);
  }

  Performer self() {
    return self(Performer.class);
  }

  ChareArray<Performer> peers() {
    return array(Performer.class);
  }

  /** Moves to the next worker of a {@link Rig}. */
  void changeWorker() {
    migrateTo((processor() + Rig.PROCESSORS / Rig.WORKERS) % processors());
  }

  private void gathered(int step, List<Long> values) {
    received.addAll(values);
  }
}
