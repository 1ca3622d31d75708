package dev.chareot.runtime;

import dev.chareot.runtime.internal.assembly.Engine;
import dev.chareot.runtime.internal.assembly.RunContext;
import dev.chareot.runtime.internal.assembly.Worker;
import dev.chareot.runtime.internal.invocation.Interceptor;
import dev.chareot.runtime.internal.job.ActiveRuns;
import dev.chareot.runtime.internal.job.RunHost;
import dev.chareot.runtime.internal.job.RunSupervisor;
import dev.chareot.runtime.internal.layout.AttemptLayout;
import dev.chareot.runtime.internal.layout.JvmOffer;
import dev.chareot.runtime.internal.layout.NodeClaims;
import dev.chareot.runtime.internal.location.CallMessage;
import dev.chareot.runtime.internal.migration.Migrator;
import dev.chareot.runtime.internal.model.RunConfiguration;
import dev.chareot.runtime.internal.serialization.SerializerRegistry;
import dev.chareot.runtime.internal.simulation.FrameCounter;
import dev.chareot.runtime.internal.simulation.SimulatedHost;
import dev.chareot.runtime.internal.storage.ShardHolders;
import dev.chareot.runtime.internal.storage.ShardStore;
import dev.chareot.runtime.internal.transport.Envelope;
import java.time.Duration;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** The simulator, with a test listening to every envelope and free to lose some. */
final class TappedSimulator implements Engine, RunHost {

  private final Rig rig;
  private SimulatedHost host;
  private Engine simulator;
  private Predicate<List<Envelope<?>>> passes = batch -> true;
  private FrameCounter counter;
  private long skippedNanos;
  private Consumer<String> joiner;
  private List<Worker> workers = List.of();

  TappedSimulator(long seed) {
    this.rig = Rig.simulated(seed);
  }

  Rig rig() {
    return rig;
  }

  void run(Rig.Script script) {
    host = new SimulatedHost(rig.settings().freeze(), counter);
    RunSupervisor.run(
        rig.settings().freeze(),
        this,
        rig.programOf(script),
        List.of(),
        () -> false,
        new ActiveRuns());
  }

  /** Leaves only the delays: no chare is moved at random, and no JVM is lost. */
  void withoutFaults() {
    counter = (from, to, envelopes, bytes) -> {};
  }

  void listen(Consumer<List<Envelope<?>>> listener) {
    passes =
        batch -> {
          listener.accept(batch);
          return true;
        };
  }

  /** Loses every batch that holds a chare on the move. */
  void loseMigrations() {
    passes =
        batch ->
            batch.stream()
                .noneMatch(envelope -> envelope.getClass().getNestHost() == Migrator.class);
  }

  /** Counts, from now on, how often each message for one chare is sent. */
  Collection<Integer> countHops() {
    IdentityHashMap<Envelope<?>, Integer> hops = new IdentityHashMap<>();
    listen(
        batch ->
            batch.stream()
                .filter(CallMessage.class::isInstance)
                .forEach(call -> hops.merge(call, 1, Integer::sum)));
    return hops.values();
  }

  /** Moves the wall clock on. */
  void skip(Duration time) {
    skippedNanos += time.toNanos();
  }

  @Override
  public long wallNanos() {
    return System.nanoTime() + skippedNanos;
  }

  /** Plays a JVM that waits to join, and records why it cannot. */
  void askToJoin(Consumer<String> listener) {
    joiner = listener;
  }

  @Override
  public boolean wantsRegrouping() {
    return joiner != null;
  }

  @Override
  public void postpone(String cause) {
    if (joiner != null) {
      joiner.accept(cause);
    }
  }

  void evictAllHints() {
    workers.forEach(worker -> worker.router().evictHints());
  }

  @Override
  public void send(int worker, List<Envelope<?>> batch) {
    if (passes.test(batch)) {
      simulator.send(worker, batch);
    }
  }

  @Override
  public void start(List<Worker> all) {
    workers = all;
    simulator.start(all);
  }

  @Override
  public List<Envelope<?>> poll(int worker) {
    return simulator.poll(worker);
  }

  @Override
  public long nanoTime() {
    return simulator.nanoTime();
  }

  @Override
  public long peekNanos() {
    return simulator.peekNanos();
  }

  @Override
  public boolean isVirtual() {
    return true;
  }

  @Override
  public boolean runsWorkersWhilePaused() {
    return true;
  }

  @Override
  public boolean allowsLocalShortcut() {
    return false;
  }

  @Override
  public Interceptor newInterceptor(SerializerRegistry types) {
    return simulator.newInterceptor(types);
  }

  @Override
  public boolean pauseUntil(BooleanSupplier condition) {
    return simulator.pauseUntil(condition);
  }

  @Override
  public void wakeProgram() {
    simulator.wakeProgram();
  }

  @Override
  public void stop() {
    simulator.stop();
  }

  @Override
  public void begin(RunContext run) {
    simulator.begin(run);
  }

  @Override
  public void stopWorkers() {
    simulator.stopWorkers();
  }

  @Override
  public CompletableFuture<?> runAside(Runnable task) {
    return simulator.runAside(task);
  }

  @Override
  public ShardStore storeOf(int jvm) {
    return simulator.storeOf(jvm);
  }

  @Override
  public List<JvmOffer> awaitMembers(
      Class<?> program, RunConfiguration settings, NodeClaims claims, boolean first) {
    return host.awaitMembers(program, settings, claims, first);
  }

  @Override
  public List<JvmOffer> proposeMembers(List<JvmOffer> current) {
    return List.of(current.get(0), JvmOffer.local(1, 1, NodeSet.of()));
  }

  @Override
  public ShardHolders storesOf(List<JvmOffer> jvms) {
    return host.storesOf(jvms);
  }

  @Override
  public Engine newEngine(AttemptLayout layout) {
    simulator = host.newEngine(layout);
    return this;
  }

  @Override
  public void endRun() {
    host.endRun();
  }
}
