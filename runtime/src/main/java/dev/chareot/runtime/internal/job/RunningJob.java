package dev.chareot.runtime.internal.job;

import dev.chareot.runtime.Callback;
import dev.chareot.runtime.Channel;
import dev.chareot.runtime.Chare;
import dev.chareot.runtime.ChareArray;
import dev.chareot.runtime.ChareMap;
import dev.chareot.runtime.Counter;
import dev.chareot.runtime.Gauge;
import dev.chareot.runtime.Group;
import dev.chareot.runtime.InPlace;
import dev.chareot.runtime.Job;
import dev.chareot.runtime.ReadOnly;
import dev.chareot.runtime.RunFailedException;
import dev.chareot.runtime.Shape;
import dev.chareot.runtime.Tasks;
import dev.chareot.runtime.TypeReader;
import dev.chareot.runtime.TypeWriter;
import dev.chareot.runtime.internal.assembly.DefinitionCount;
import dev.chareot.runtime.internal.assembly.RunContext;
import dev.chareot.runtime.internal.assembly.TaskProtocols;
import dev.chareot.runtime.internal.files.ProgramFiles;
import dev.chareot.runtime.internal.invocation.ArrayHandle;
import dev.chareot.runtime.internal.invocation.GroupHandle;
import dev.chareot.runtime.internal.invocation.MapHandle;
import dev.chareot.runtime.internal.model.ChareCollection;
import dev.chareot.runtime.internal.model.ProgramInputs;
import dev.chareot.runtime.internal.model.StepPlan;
import dev.chareot.runtime.internal.program.FutureCallback;
import dev.chareot.runtime.internal.quiescence.QuiescenceDetector;
import dev.chareot.runtime.internal.readonly.ReadOnlyValue;
import dev.chareot.runtime.internal.replay.ReplayJournal;
import dev.chareot.runtime.internal.scheduling.Scheduler;
import dev.chareot.runtime.internal.transport.SpanningTree;
import java.io.PrintStream;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The {@link Job} that the program is given in one attempt. */
final class RunningJob implements Job {
  private final RunContext run;
  private final ProgramInputs inputs;
  private final PrintStream out;
  private final CollectionFactory collections;
  private final ProgramFiles files;
  private final CompletableFuture<Boolean> cancelled = new CompletableFuture<>();

  /** Completes if an outside thread cancels when its calls are no longer admitted. */
  private final CompletableFuture<Boolean> cancelledLate = new CompletableFuture<>();

  private @Nullable DefinitionCount resumedAt;
  private boolean remakesValues;

  RunningJob(RunContext run) {
    this.run = run;
    this.inputs = run.attempt().inputs();
    this.out =
        run.attempt().isPortable()
            ? new PrintStream(run.output(), true, Charset.defaultCharset())
            : run.configuration().out();
    this.collections = new CollectionFactory(run);
    boolean mayRunAgain =
        run.roster().leads()
            && (run.attempt().checkpointSchedule().any() || run.attempt().firstStep() > 0);
    this.files =
        new ProgramFiles(
            run.configuration().observer(),
            mayRunAgain ? run.recovery().inputFiles() : null,
            inputs.arguments());
  }

  @Override
  public List<String> arguments() {
    return inputs.arguments();
  }

  @Override
  public Path input(Path file) {
    files.declareInput(file, !run.setup().isOver());
    return file;
  }

  @Override
  public Path output(Path file) {
    files.declareOutput(file);
    return file;
  }

  @Override
  public PrintStream out() {
    return out;
  }

  @Override
  public void warn(String message) {
    if (!run.isRepeating()) {
      run.configuration().observer().warning(message);
    }
  }

  @Override
  public Gauge gauge(String name, String description) {
    return run.meters().gauge(name, description);
  }

  @Override
  public Counter counter(String name, String description) {
    return run.meters().counter(name, description);
  }

  @Override
  public long seed() {
    return inputs.seed();
  }

  @Override
  public int processors() {
    return inputs.processors();
  }

  @Override
  public int workers() {
    return inputs.workers();
  }

  @Override
  public OptionalInt requestedSteps() {
    return run.configuration().steps();
  }

  @Override
  public void planSteps(int steps) {
    replan(run.plan().steps().endingAt(steps));
    if (steps < run.attempt().firstStep()) {
      throw run.recovery()
          .restored()
          .orElseThrow()
          .refusal(
              "it is at step %d, and this run ends at %d; give a larger --steps"
                  .formatted(run.attempt().firstStep(), steps));
    }
    run.configuration().observer().stepsPlanned(steps);
  }

  @Override
  public void planCycle(int steps) {
    replan(run.plan().steps().repeatingEvery(steps));
  }

  @Override
  public void requireHeap(double bytes, String what) {
    HeapLimit.require(run.roster(), bytes, what);
  }

  private void replan(StepPlan plan) {
    if (run.setup().isOver()) {
      throw new IllegalStateException("plan steps and cycles before any chare starts");
    }
    run.plan().replan(plan);
  }

  @Override
  public <P, C extends Chare> ChareArray<P> createArray(
      Class<P> entries, Shape shape, IntFunction<C> factory) {
    return new ArrayHandle<>(collections.array(entries, shape, factory));
  }

  @Override
  public <P, C extends Chare> ChareArray<P> createBoundArray(
      Class<P> entries, ChareArray<?> boundTo, IntFunction<C> factory) {
    ChareCollection partner = ((ArrayHandle<?>) boundTo).collection();
    return new ArrayHandle<>(collections.boundArray(entries, partner, factory));
  }

  @Override
  public <K, P> ChareMap<K, P> createMap(Class<P> entries, Map<K, ? extends Chare> first) {
    return new MapHandle<>(collections.map(entries, first));
  }

  @Override
  public <P, C extends Chare> Group<P> createGroup(Class<P> entries, IntFunction<C> factory) {
    return new GroupHandle<>(collections.group(entries, false, factory));
  }

  @Override
  public <P, C extends Chare> Group<P> createJvmGroup(Class<P> entries, IntFunction<C> factory) {
    return new GroupHandle<>(collections.group(entries, true, factory));
  }

  @Override
  public <P> P spawn(Class<P> entries, Chare chare) {
    return entries.cast(collections.single(entries, chare));
  }

  @Override
  public <T extends @Nullable Object> CompletableFuture<T> fork(Tasks.Body<T> task) {
    return TaskProtocols.forkerIn(run.scope().context()).fork(task);
  }

  @Override
  public <T extends @Nullable Object, R extends @Nullable Object, E extends Exception> List<R> map(
      List<T> elements, Tasks.Mapper<? super T, ? extends R, E> function) throws E {
    return TaskProtocols.forkerIn(run.scope().context()).map(elements, function);
  }

  @Override
  public <T> ReadOnly<T> readOnly(T value) {
    return run.readOnlyValues().add(value);
  }

  @Override
  public <T> ReadOnly<T> readOnlyInPlace(InPlace.Value<T> supplier) {
    T value = supplier.get();
    return run.program()
        .getInTurn(
            () -> {
              ReadOnlyValue<T> added = run.readOnlyValues().add(value);
              added.madeBy(supplier);
              return added;
            });
  }

  @Override
  public <T> T fromLeader(Class<T> type, Callable<T> source) throws Exception {
    return run.setup().fromLeader(type, source);
  }

  @Override
  public <T> void registerSerializer(Class<T> type, TypeWriter<T> writer, TypeReader<T> reader) {
    if (run.setup().isOver() || !run.registry().collections().isEmpty()) {
      throw new IllegalStateException("register serializers before creating any chare");
    }
    run.types().register(type, writer, reader);
  }

  @Override
  public <T> Channel<T> channel() {
    return run.inboxes().newChannel();
  }

  @Override
  public <T> CompletableFuture<T> ask(Consumer<Callback<T>> request) {
    FutureCallback<T> callback = run.inboxes().newFutureCallback();
    request.accept(callback);
    return callback.answer();
  }

  @Override
  public <T extends @Nullable Object> T await(CompletableFuture<T> future) {
    return run.program().waits().await(future);
  }

  @Override
  public void awaitQuiescence() {
    run.program().waits().await(askForQuiescence());
  }

  private CompletableFuture<Boolean> askForQuiescence() {
    FutureCallback<Boolean> quiet = run.inboxes().newFutureCallback();
    run.sender().send(new QuiescenceDetector.ProgramWaits(quiet));
    return quiet.answer();
  }

  @Override
  public void expectOutsideCalls() {
    run.configuration().checkpoints().requireNoneForOutsideCalls();
    run.program().outsideCalls().expect();
  }

  /** In a follower it does not return. */
  void startCollections() {
    run.program().rethrowFailure();
    run.program().inTurn(run.setup()::startCollections);
  }

  /** Refuses outside calls once the program has returned, and waits for the remaining work. */
  void drain() {
    startCollections();
    run.program().outsideCalls().refuse("the run is over");
    CompletableFuture<Boolean> quiet = askForQuiescence();
    run.program().waits().await(CompletableFuture.anyOf(quiet, cancelledLate));
    if (!quiet.isDone()) {
      halt();
      run.program().waits().await(quiet);
    }
  }

  @Override
  public int restoredStep() {
    return run.attempt().firstStep();
  }

  @Override
  public boolean runsAgain() {
    return run.attempt().firstStep() > 0 || run.recovery().hasRecovered();
  }

  @Override
  public boolean takesCheckpoints() {
    return run.attempt().checkpointSchedule().any();
  }

  @Override
  public <T> Optional<T> resume(Class<T> type) {
    return resumeAndRemake(type, progress -> {});
  }

  @Override
  public <T> Optional<T> resume(Class<T> type, Consumer<? super T> remake) {
    remakesValues = true;
    return resumeAndRemake(type, remake);
  }

  private <T> Optional<T> resumeAndRemake(Class<T> type, Consumer<? super T> remake) {
    if (run.setup().isOver()) {
      throw new IllegalStateException(
          "call resume() once, before the program first sends or waits");
    }
    resumedAt = DefinitionCount.of(run);
    // Starting the collections may be the last send before the checkpoint, and so restore it.
    run.program().inTurn(run.setup()::startCollections);
    Optional<ReplayJournal.Bookmark> bookmark = run.journal().skipToBookmark();
    Optional<T> progress =
        bookmark.map(place -> remade(run.journal().progressAt(place, type), remake));
    bookmark.ifPresent(place -> run.output().skipTo(place.lines()));
    run.program().inTurn(run.setup()::restoreIfCaughtUp);
    return progress;
  }

  private <T> T remade(ReplayJournal.Progress<T> progress, Consumer<? super T> remake) {
    remake.accept(progress.value());
    if (lateValues() != progress.lateValues()) {
      throw new IllegalStateException(
          "the program had made %d read-only values between resume() and its bookmark, but has now made %d"
              .formatted(progress.lateValues(), lateValues()));
    }
    run.program().inTurn(run.setup()::sealValues);
    return progress.value();
  }

  private int lateValues() {
    return run.readOnlyValues().count() - run.setup().count().readOnlyValues();
  }

  @Override
  public void bookmark(Supplier<?> progress) {
    if (resumedAt == null
        || DefinitionCount.of(run).collections() != resumedAt.collections()
        || (lateValues() > 0 && !remakesValues)) {
      throw new IllegalStateException(
          "a bookmark needs a call to resume(), and no collection or read-only value made since;"
              + " resume(type, remake) allows such values");
    }
    if (run.journal().wantsBookmark()) {
      run.journal().mark(progress.get(), lateValues(), run.output().lines());
    }
  }

  @Override
  public void cancel() {
    try {
      halt();
    } catch (RunFailedException ending) {
      if (!run.program().isOutsideThread() || !run.roster().leads()) {
        throw ending;
      }
      cancelledLate.complete(true);
      return;
    }
    cancelled.complete(true);
    // The halted chares would drop an application's calls without a word.
    if (run.program().outsideCalls().areExpected()) {
      run.program().outsideCalls().refuse("the run was cancelled");
    }
  }

  private void halt() {
    run.program().requireAdmitted();
    run.program().cancel();
    run.sender().send(new SpanningTree.ToAll(new Scheduler.Halt()));
  }

  CompletableFuture<Boolean> whenCancelled() {
    return cancelled;
  }
}
