package dev.chareot.runtime.internal.assembly;

import dev.chareot.runtime.internal.collectives.BroadcastNumbers;
import dev.chareot.runtime.internal.invocation.CallScope;
import dev.chareot.runtime.internal.invocation.EntryInterface;
import dev.chareot.runtime.internal.lifecycle.ReplicatedChares;
import dev.chareot.runtime.internal.measurement.BackgroundAnalysis;
import dev.chareot.runtime.internal.membership.WaitingJvms;
import dev.chareot.runtime.internal.model.ChareCollection;
import dev.chareot.runtime.internal.model.CollectionRegistry;
import dev.chareot.runtime.internal.model.EntryTable;
import dev.chareot.runtime.internal.model.MessageBacklog;
import dev.chareot.runtime.internal.model.Roster;
import dev.chareot.runtime.internal.model.RunAttempt;
import dev.chareot.runtime.internal.model.RunConfiguration;
import dev.chareot.runtime.internal.model.RunPlan;
import dev.chareot.runtime.internal.observation.ProgramMeters;
import dev.chareot.runtime.internal.observation.RunObservation;
import dev.chareot.runtime.internal.program.InboxRegistry;
import dev.chareot.runtime.internal.program.LastStepGate;
import dev.chareot.runtime.internal.program.ProgramSender;
import dev.chareot.runtime.internal.program.ProgramThread;
import dev.chareot.runtime.internal.readonly.ReadOnlyRegistry;
import dev.chareot.runtime.internal.replay.ProgramOutput;
import dev.chareot.runtime.internal.replay.ReplayJournal;
import dev.chareot.runtime.internal.scheduling.ChareAccess;
import dev.chareot.runtime.internal.serialization.DeepCopier;
import dev.chareot.runtime.internal.serialization.GraphDigest;
import dev.chareot.runtime.internal.serialization.PortableCodec;
import dev.chareot.runtime.internal.serialization.SerializerRegistry;
import dev.chareot.runtime.internal.serialization.StableHash;
import dev.chareot.runtime.internal.storage.RecoveryState;
import dev.chareot.runtime.internal.storage.version1.Version1Reader;
import dev.chareot.runtime.internal.timeline.PhasePredictor;
import java.util.function.ToLongFunction;

/**
 * Builds what the program and the workers of one attempt share in a JVM. Every part is safe for any
 * thread.
 */
public final class RunContext {
  private final RunConfiguration configuration;
  private final RunAttempt attempt;
  private final RecoveryState recovery;
  private final WaitingJvms waitingJvms;
  private final RunPlan plan;
  private final SerializerRegistry types;
  private final CallScope scope;
  private final CollectionRegistry registry;
  private final ReplicatedChares replicas;
  private final ReadOnlyRegistry readOnlyValues;
  private final RunObservation observation;
  private final PhasePredictor predictor;
  private final BackgroundAnalysis analysis;
  private final BroadcastNumbers broadcastNumbers = new BroadcastNumbers();
  private final ProgramMeters meters;
  private final MessageBacklog backlog;
  private final ReplayJournal journal;
  private final ProgramOutput output;
  private final ProgramSetup setup;
  private final ProgramThread program;
  private final LastStepGate lastStepGate;
  private final ProgramSender sender;
  private final InboxRegistry inboxes;

  /** Builds the shared parts. It must be called on the program's thread. */
  public RunContext(
      RunConfiguration configuration,
      RunAttempt attempt,
      Class<?> programClass,
      RecoveryState recovery,
      WaitingJvms waitingJvms,
      Engine engine) {
    this.configuration = configuration;
    this.attempt = attempt;
    this.recovery = recovery;
    this.waitingJvms = waitingJvms;
    boolean mayBeSaved = attempt.checkpointSchedule().any();
    plan = new RunPlan(attempt);

    types = new SerializerRegistry(programClass, new RuntimeSerializers(this)::find);
    DeepCopier copier = new DeepCopier(types, chare -> ChareAccess.get().residentOf(chare) != null);
    scope = new CallScope(types, copier, engine.newInterceptor(types), new ProgramContext(this));
    registry =
        new CollectionRegistry(
            attempt.roster(), configuration, StableHash::hash, this::entryTableOf);
    replicas = new ReplicatedChares(attempt, types);
    readOnlyValues = new ReadOnlyRegistry(attempt.isPortable(), mayBeSaved, types);

    observation = new RunObservation(configuration, attempt, engine);
    predictor = new PhasePredictor(configuration);
    analysis = new BackgroundAnalysis(engine.isVirtual());
    meters = new ProgramMeters(this::publish);

    backlog =
        new MessageBacklog(
            configuration.maxBacklogBytes(), engine::wakeProgram, this::reclaimChannels);
    ReplayJournal.Saved saved =
        recovery.restored().map(from -> from.summary().journal()).orElse(null);
    journal =
        new ReplayJournal(mayBeSaved, saved, types, this::newStorageCodec, this::reclaimChannels);
    output = new ProgramOutput(configuration.out(), recovery.suppressedLines());
    setup = new ProgramSetup(this, engine);
    program = new ProgramThread(engine, setup, backlog, output);
    lastStepGate = new LastStepGate(plan, program, engine, engine);
    sender = new ProgramSender(program, engine, setup, journal, lastStepGate, attempt.roster());
    inboxes =
        new InboxRegistry(program, journal, lastStepGate, backlog, scope, attempt.isPortable());
  }

  private EntryTable entryTableOf(ChareCollection collection) {
    EntryInterface entries = new EntryInterface(collection, scope);
    if (attempt.isPortable()) {
      // This JVM must trust the jars of the parameters' types before a message names one.
      entries.forEachParameter(types.declared()::problemsOf);
    }
    return entries;
  }

  private void reclaimChannels() {
    inboxes.reclaimAbandoned();
  }

  /**
   * Publishes a meter's value. A chare's value waits for its worker's next sample, and the
   * program's goes to the observer at once.
   */
  private void publish(ProgramMeters.Meter meter, double value) {
    if (!observation.sampled()) {
      return;
    }
    if (scope.context() instanceof WorkerContext worker) {
      worker.publish(meter, value);
    } else if (!isRepeating()) {
      observation.observer().published(meter.reading(value));
    }
  }

  /**
   * Returns whether the program is repeating what the user has already seen it do, in the leader or
   * in an earlier attempt.
   */
  public boolean isRepeating() {
    return !roster().leads() || (attempt.number() > 0 && sender.sent() == 0);
  }

  /** A codec for one thread to write and read what goes between JVMs. */
  public PortableCodec newWireCodec() {
    return PortableCodec.forWire(types);
  }

  /** A codec for one thread to write and read what goes into checkpoints. */
  PortableCodec newStorageCodec() {
    return PortableCodec.forStorage(
        types, new Version1Reader(types, new HandleSerializer(this)::read)::readAll);
  }

  public Roster roster() {
    return attempt.roster();
  }

  public RunConfiguration configuration() {
    return configuration;
  }

  public RunAttempt attempt() {
    return attempt;
  }

  public RecoveryState recovery() {
    return recovery;
  }

  public WaitingJvms waitingJvms() {
    return waitingJvms;
  }

  public RunPlan plan() {
    return plan;
  }

  public SerializerRegistry types() {
    return types;
  }

  public CallScope scope() {
    return scope;
  }

  public CollectionRegistry registry() {
    return registry;
  }

  public ReplicatedChares replicas() {
    return replicas;
  }

  public ReadOnlyRegistry readOnlyValues() {
    return readOnlyValues;
  }

  public RunObservation observation() {
    return observation;
  }

  public PhasePredictor predictor() {
    return predictor;
  }

  public BackgroundAnalysis analysis() {
    return analysis;
  }

  /** A function for one thread at a time to digest the keys of maps. */
  ToLongFunction<Object> keyDigest() {
    return new GraphDigest(types)::of;
  }

  public ProgramMeters meters() {
    return meters;
  }

  public MessageBacklog backlog() {
    return backlog;
  }

  public ReplayJournal journal() {
    return journal;
  }

  public ProgramOutput output() {
    return output;
  }

  public ProgramSetup setup() {
    return setup;
  }

  public ProgramThread program() {
    return program;
  }

  public LastStepGate lastStepGate() {
    return lastStepGate;
  }

  public ProgramSender sender() {
    return sender;
  }

  public InboxRegistry inboxes() {
    return inboxes;
  }

  BroadcastNumbers broadcastNumbers() {
    return broadcastNumbers;
  }
}
