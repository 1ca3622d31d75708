package dev.chareot.runtime.internal.run;

import dev.chareot.runtime.Callback;
import dev.chareot.runtime.Channel;
import dev.chareot.runtime.Chare;
import dev.chareot.runtime.ChareArray;
import dev.chareot.runtime.ChareMap;
import dev.chareot.runtime.Counter;
import dev.chareot.runtime.Gauge;
import dev.chareot.runtime.Group;
import dev.chareot.runtime.Job;
import dev.chareot.runtime.ReadOnly;
import dev.chareot.runtime.Shape;
import dev.chareot.runtime.TypeReader;
import dev.chareot.runtime.TypeWriter;
import dev.chareot.runtime.internal.balancing.StepPlan;
import dev.chareot.runtime.internal.checkpoint.Journal;
import dev.chareot.runtime.internal.files.ProgramFiles;
import dev.chareot.runtime.internal.naming.ArrayHandle;
import dev.chareot.runtime.internal.naming.ChareCollection;
import dev.chareot.runtime.internal.naming.GroupHandle;
import dev.chareot.runtime.internal.naming.MapHandle;
import dev.chareot.runtime.internal.quiescence.QuiescenceDetector;
import dev.chareot.runtime.internal.worker.Worker;
import java.io.PrintStream;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The program's side of a run. */
final class RunningJob implements Job {
  private final Run run;
  private final Premise premise;
  private final PrintStream out;
  private final CollectionFactory collections;
  private final ProgramFiles files;
  private Definitions.@Nullable Mark resumedAt;

  RunningJob(Run run) {
    this.run = run;
    this.premise = run.attempt().premise();
    this.out =
        run.isPortable()
            ? new PrintStream(run.output(), true, Charset.defaultCharset())
            : run.configuration().out();
    this.collections = new CollectionFactory(run);
    boolean mayRunAgain =
        run.roster().leads() && (run.attempt().pauses().any() || run.firstStep() > 0);
    this.files =
        new ProgramFiles(
            run.configuration().observer(),
            mayRunAgain ? run.keeper().inputs() : null,
            premise.arguments());
  }

  @Override
  public List<String> arguments() {
    return premise.arguments();
  }

  @Override
  public Path input(Path file) {
    files.declareInput(file, !run.port().dispatch().isSetUp());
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
    return premise.seed();
  }

  @Override
  public int processors() {
    return premise.processors();
  }

  @Override
  public int workers() {
    return premise.workers();
  }

  @Override
  public OptionalInt requestedSteps() {
    return run.configuration().steps();
  }

  @Override
  public void planSteps(int steps) {
    replan(run.plan().endingAt(steps));
    if (steps < run.firstStep()) {
      throw run.keeper()
          .restored()
          .orElseThrow()
          .refusal(
              "it is at step %d, and this run ends at %d; give a larger --steps"
                  .formatted(run.firstStep(), steps));
    }
    run.configuration().observer().stepsPlanned(steps);
  }

  @Override
  public void planCycle(int steps) {
    replan(run.plan().repeatingEvery(steps));
  }

  private void replan(StepPlan plan) {
    if (run.port().dispatch().isSetUp()) {
      throw new IllegalStateException("plan steps and cycles before any chare starts");
    }
    run.plan(plan);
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
  public <T> ReadOnly<T> readOnly(T value) {
    return run.constants().add(value);
  }

  @Override
  public <T> void registerSerializer(Class<T> type, TypeWriter<T> writer, TypeReader<T> reader) {
    if (run.port().dispatch().isSetUp() || !run.catalog().collections().isEmpty()) {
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
    Question<T> question = run.inboxes().newQuestion();
    request.accept(question);
    return question.answer();
  }

  @Override
  public <T extends @Nullable Object> T await(CompletableFuture<T> future) {
    return run.port().await(future);
  }

  @Override
  public void awaitQuiescence() {
    Question<Boolean> quiet = run.inboxes().newQuestion();
    run.port().send(Run.ROOT, new QuiescenceDetector.ProgramWaits(quiet));
    run.port().await(quiet.answer());
  }

  @Override
  public int restoredStep() {
    return run.firstStep();
  }

  @Override
  public <T> Optional<T> resume(Class<T> type) {
    if (run.port().dispatch().isSetUp()) {
      throw new IllegalStateException(
          "call resume() once, before the program first sends or waits");
    }
    resumedAt = Definitions.Mark.of(run);
    // Starting the collections may be the last send before the checkpoint, and so restore it.
    run.port().startCollections();
    Optional<Journal.Bookmark> bookmark = run.journal().skipToBookmark();
    bookmark.ifPresent(place -> run.output().skipTo(place.lines()));
    Optional<T> progress = bookmark.map(place -> run.journal().progressAt(place, type));
    run.port().dispatch().restoreIfCaughtUp();
    return progress;
  }

  @Override
  public void bookmark(Supplier<?> progress) {
    if (!Definitions.Mark.of(run).equals(resumedAt)) {
      throw new IllegalStateException(
          "a bookmark needs a call to resume(), and no collection or read-only value made since");
    }
    if (run.journal().wantsBookmark()) {
      run.journal().mark(progress.get(), run.output().lines());
    }
  }

  @Override
  public void cancel() {
    run.port().cancel();
    for (int worker = 0; worker < run.workers(); worker++) {
      run.port().send(worker, new Worker.Halt());
    }
  }
}
