package dev.chareot.runtime.internal.worker;

import dev.chareot.runtime.Chare;
import dev.chareot.runtime.internal.balancing.Meter;
import dev.chareot.runtime.internal.collectives.RareState;
import dev.chareot.runtime.internal.location.Sighting;
import dev.chareot.runtime.internal.messaging.ChareProxy;
import dev.chareot.runtime.internal.messaging.Target;
import dev.chareot.runtime.internal.naming.Address;
import dev.chareot.runtime.internal.naming.ChareCollection;
import dev.chareot.runtime.internal.run.Abort;
import org.jspecify.annotations.Nullable;

/**
 * The runtime's record of a chare on one worker. A move leaves this record behind, marked as gone,
 * and its counters travel on in a new one. There may be millions, so rare state lives apart.
 *
 * <p>As a task, it starts the chare or resumes it.
 */
public final class Resident extends Task {
  private final ChareCollection collection;
  private final int index;
  private final @Nullable Object key;
  private final Chare chare;
  private int processor;
  private long version;
  private int step;
  private int resumedStep;
  private int nextReduction;
  private boolean started;
  private boolean pinned;
  private boolean gone;
  private boolean queued;
  private @Nullable Meter meter;
  private @Nullable RareState rare;

  private Resident(Address address, Chare chare, int processor) {
    this.collection = address.collection();
    this.index = address.index();
    this.key = address.key();
    this.chare = chare;
    this.processor = processor;
  }

  /** The record of a new chare, at its home. */
  public static Resident of(Address address, Chare chare) {
    ChareCollection collection = address.collection();
    if (!collection.entries().type().isInstance(chare)) {
      throw new Abort(
          "%s is a %s, which does not implement %s"
              .formatted(
                  address, chare.getClass().getName(), collection.entries().type().getName()));
    }
    Resident earlier = ChareAccess.get().residentOf(chare);
    if (earlier != null) {
      throw new IllegalArgumentException("this chare is already " + earlier);
    }
    Resident resident = new Resident(address, chare, address.homeProcessor());
    resident.pinned = !collection.movable();
    ChareAccess.get().attach(chare, resident);
    return resident;
  }

  /** The record that takes over from this one after a move. */
  public Resident successor(Chare rebuilt, int newProcessor) {
    Resident next = rebuilt(address(), rebuilt, state(), meter);
    next.processor = newProcessor;
    next.version = Sighting.afterArrival(version);
    return next;
  }

  /** The record of a chare that has been deserialized. */
  public static Resident rebuilt(
      Address address, Chare chare, ResidentState state, @Nullable Meter meter) {
    Resident resident = new Resident(address, chare, state.processor());
    resident.version = state.version();
    resident.step = state.step();
    resident.resumedStep = state.resumedStep();
    resident.nextReduction = state.nextReduction();
    resident.started = state.started();
    resident.pinned = state.pinned();
    resident.rare = state.rare();
    resident.meter = meter;
    ChareAccess.get().attach(chare, resident);
    return resident;
  }

  public ResidentState state() {
    return new ResidentState(
        processor, version, step, resumedStep, nextReduction, started, pinned, rare);
  }

  @Override
  public void runOn(Worker worker) {
    queued = false;
    if (!started) {
      worker.executor().prepare(this);
    } else if (!gone) {
      worker.steps().resume(this);
    }
    worker.steps().scheduleResume(this);
  }

  /** Queues this record as a task, unless it is queued already. */
  public void enqueue(Schedule schedule) {
    if (!queued) {
      queued = true;
      schedule.addPaced(this);
    }
  }

  public Address address() {
    return new Address(collection, index, key);
  }

  public ChareCollection collection() {
    return collection;
  }

  public Chare chare() {
    return chare;
  }

  public int denseIndex() {
    if (key != null) {
      throw new IllegalStateException(this + " is not in an array or a group, so it has no index");
    }
    return index;
  }

  public Object mapKey() {
    if (key == null || collection.holdsSingles()) {
      throw new IllegalStateException(this + " is not in a map, so it has no key");
    }
    return key;
  }

  public Object proxy() {
    return ChareProxy.proxy(new Target.One(address(), incarnation()));
  }

  public int processor() {
    return processor;
  }

  public void processor(int processor) {
    this.processor = processor;
  }

  /** See {@link Sighting}. */
  public long version() {
    return version;
  }

  public int incarnation() {
    return Sighting.incarnationOf(version);
  }

  public void incarnate(int incarnation) {
    version = Sighting.firstVersion(incarnation);
  }

  public int step() {
    return step;
  }

  /** The last step after which the chare has been resumed. */
  public int resumedStep() {
    return resumedStep;
  }

  public void startAtStep(int first) {
    step = first;
    resumedStep = first;
  }

  public void countSync() {
    step++;
  }

  public void countResume() {
    resumedStep++;
  }

  /** The number of the reduction that the chare's next contribution belongs to. */
  public int nextReduction() {
    return nextReduction;
  }

  public void nextReduction(int number) {
    nextReduction = number;
  }

  public boolean started() {
    return started;
  }

  void markStarted() {
    started = true;
  }

  public boolean pinned() {
    return pinned;
  }

  public void pin(boolean pin) {
    pinned = pin || !collection.movable();
  }

  public boolean gone() {
    return gone;
  }

  public void markGone() {
    gone = true;
  }

  public Meter meter() {
    if (meter == null) {
      meter = new Meter();
    }
    return meter;
  }

  @Nullable Meter meterIfAny() {
    return meter;
  }

  /** Hands over what has been measured, and starts afresh. */
  public Meter takeMeter() {
    Meter taken = meter();
    meter = null;
    return taken;
  }

  public @Nullable RareState rareIfAny() {
    return rare;
  }

  public RareState rare() {
    if (rare == null) {
      rare = new RareState();
    }
    return rare;
  }

  @Override
  public String toString() {
    return address().toString();
  }
}
