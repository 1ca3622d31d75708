package dev.chareot.runtime.internal.run;

import dev.chareot.machine.Machine;
import dev.chareot.runtime.Chare;
import dev.chareot.runtime.internal.balancing.Points;
import dev.chareot.runtime.internal.balancing.StepPlan;
import dev.chareot.runtime.internal.checkpoint.Journal;
import dev.chareot.runtime.internal.checkpoint.Keeper;
import dev.chareot.runtime.internal.checkpoint.LastStepGate;
import dev.chareot.runtime.internal.checkpoint.version1.Version1Reader;
import dev.chareot.runtime.internal.host.Engine;
import dev.chareot.runtime.internal.lifecycle.Premade;
import dev.chareot.runtime.internal.observation.Observation;
import dev.chareot.runtime.internal.observation.ProgramMeters;
import dev.chareot.runtime.internal.serialization.Copier;
import dev.chareot.runtime.internal.serialization.MovableTypes;
import dev.chareot.runtime.internal.serialization.PortableCodec;
import dev.chareot.runtime.internal.serialization.graph.Unmovable;
import dev.chareot.runtime.internal.simulation.Inspector;
import dev.chareot.runtime.internal.timeline.Predictions;
import dev.chareot.runtime.internal.worker.ChareAccess;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What the program and the workers of one run share. Every part is safe for any thread. */
public final class Run {
  /** The worker that also completes global reductions, balances and detects quiescence. */
  public static final int ROOT = 0;

  private final Configuration configuration;
  private final int[] workerOfProcessor;
  private final Catalog catalog = new Catalog();
  private final Premade premade = new Premade(this);
  private final MovableTypes types;
  private final Copier copier;
  private final Attempt attempt;
  private final Keeper keeper;
  private final int[] firstProcessorOfJvm;
  private final Journal journal;
  private final LastStepGate lastStepGate;
  private final LongSupplier wallClock;
  private final Constants constants;
  private final Inboxes inboxes;
  private final ProgramMeters meters;
  private final ProgramOutput output;
  private final Backlog backlog;
  private final ProgramPort port;
  private final @Nullable Inspector inspector;
  private final Observation observation;
  private final Predictions predictions;
  private volatile StepPlan plan;
  private volatile Points points;

  Run(
      Configuration configuration,
      Attempt attempt,
      Class<?> program,
      Keeper keeper,
      Engine engine) {
    this.configuration = configuration;
    this.attempt = attempt;
    this.keeper = keeper;
    this.types = new MovableTypes(program, new RuntimeSerializers(this)::find);
    this.copier = new Copier(types, chare -> ChareAccess.get().residentOf(chare) != null);
    this.observation = new Observation(configuration, attempt, engine.clockOffsetNanos());
    this.predictions = new Predictions(configuration);
    this.workerOfProcessor = attempt.roster().workerOfProcessor();
    this.firstProcessorOfJvm = attempt.roster().firstProcessors();
    this.journal =
        new Journal(
            this,
            attempt.pauses().any(),
            keeper.restored().map(from -> from.summary().journal()).orElse(null));
    this.lastStepGate = new LastStepGate(this, engine);
    this.wallClock = engine::wallNanos;
    this.constants = new Constants(isPortable(), attempt.pauses().any(), types);
    this.inboxes = new Inboxes(this);
    this.meters = new ProgramMeters(this);
    this.output = new ProgramOutput(configuration.out(), keeper.seenLines());
    this.backlog =
        new Backlog(
            configuration.maxBacklogBytes(), engine::wakeProgram, inboxes::reclaimAbandoned);
    this.port = new ProgramPort(this, engine, backlog);
    this.inspector = configuration.chaos().isPresent() ? new Inspector(types) : null;
    this.plan = StepPlan.open(attempt.period());
    this.points = new Points(plan, attempt.firstStep(), attempt.pauses());
  }

  public Attempt attempt() {
    return attempt;
  }

  public Roster roster() {
    return attempt.roster();
  }

  public int firstStep() {
    return attempt.firstStep();
  }

  /** Whether another JVM or a checkpoint may name what the program makes. */
  public boolean isPortable() {
    return attempt.pauses().any() || attempt.firstStep() > 0 || attempt.roster().jvms() > 1;
  }

  /**
   * Whether the program is doing what the user has seen it do, in the leader or an earlier attempt.
   */
  public boolean isRepeating() {
    return !roster().leads() || (attempt.number() > 0 && port.sent() == 0);
  }

  public Premade premade() {
    return premade;
  }

  public Keeper keeper() {
    return keeper;
  }

  public Journal journal() {
    return journal;
  }

  public LastStepGate lastStepGate() {
    return lastStepGate;
  }

  /** See {@link Engine#wallNanos}. */
  public long wallNanos() {
    return wallClock.getAsLong();
  }

  public Constants constants() {
    return constants;
  }

  public Inboxes inboxes() {
    return inboxes;
  }

  public ProgramMeters meters() {
    return meters;
  }

  public ProgramOutput output() {
    return output;
  }

  public Configuration configuration() {
    return configuration;
  }

  public Observation observation() {
    return observation;
  }

  public Predictions predictions() {
    return predictions;
  }

  public Machine machine() {
    return configuration.machine();
  }

  public int workers() {
    return attempt.roster().workers();
  }

  public int workerOf(int processor) {
    return workerOfProcessor[processor];
  }

  public int firstProcessorOf(int jvm) {
    return firstProcessorOfJvm[jvm];
  }

  public int[] processorsOf(int worker) {
    return IntStream.range(0, workerOfProcessor.length)
        .filter(processor -> workerOfProcessor[processor] == worker)
        .toArray();
  }

  public Catalog catalog() {
    return catalog;
  }

  public MovableTypes types() {
    return types;
  }

  public Copier copier() {
    return copier;
  }

  /** A codec for one thread, like the next. */
  public PortableCodec newWireCodec() {
    return PortableCodec.forWire(types);
  }

  public PortableCodec newStorageCodec() {
    return PortableCodec.forStorage(
        types, new Version1Reader(types, new HandleSerializer(this))::readAll);
  }

  public Backlog backlog() {
    return backlog;
  }

  public ProgramPort port() {
    return port;
  }

  /** Present only under the simulator. */
  public @Nullable Inspector inspector() {
    return inspector;
  }

  /** The value itself or, under the simulator, what is left of it after crossing a wire. */
  public <T> T shipped(T value) {
    return inspector == null ? value : inspector.sent(value);
  }

  /** A chare that is spawned or inserted, cut off from whatever its creator goes on to change. */
  public Chare adopted(Chare chare) {
    if (ChareAccess.get().residentOf(chare) != null) {
      return chare;
    }
    copier.detach(chare);
    try {
      return inspector == null ? chare : inspector.moved(chare);
    } catch (Unmovable staysInThisJvm) {
      return chare;
    }
  }

  public StepPlan plan() {
    return plan;
  }

  public Points points() {
    return points;
  }

  void plan(StepPlan plan) {
    this.plan = plan;
    this.points = new Points(plan, attempt.firstStep(), attempt.pauses());
  }
}
