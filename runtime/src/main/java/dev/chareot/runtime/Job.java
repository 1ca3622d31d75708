package dev.chareot.runtime;

import java.io.PrintStream;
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

/**
 * A program's handle on its run.
 *
 * <p>Until the program returns, any thread of the leader's JVM may call a proxy, {@link #ask},
 * {@link #await} or {@link #spawn}, insert a chare, or wait for an answer. A call that returns is
 * delivered unless the run fails. Later calls throw a {@link RunFailedException}. A chare must not
 * wait through the job.
 *
 * <p>New chares start when the program next sends a message, waits or returns. Chares created in a
 * row therefore start together, and each can find the others' collections.
 */
public interface Job {
  /** The program's own arguments. */
  List<String> arguments();

  /**
   * Declares a file that the program reads, and returns it: {@code
   * Files.readString(job.input(path))}. No output of the run may then replace it, and a restart is
   * refused if it has changed.
   *
   * @throws BadInputException if it is a folder or an output, or differs from the checkpoint's
   */
  default Path input(Path file) {
    return file;
  }

  /**
   * Declares a file that the program or its chares will write, and returns it. Declare each once,
   * before writing any.
   *
   * @throws BadInputException if it is an input or another output, of the program or the command
   */
  default Path output(Path file) {
    return file;
  }

  /** Where results go. */
  PrintStream out();

  /** Shows a warning to the user. */
  void warn(String message);

  /**
   * Names a figure for whoever watches the run. A run has at most 100 gauges and counters.
   *
   * @param name lower-case words joined by dots, such as {@code heat.residual}
   * @param description what it is, with its unit
   */
  default Gauge gauge(String name, String description) {
    return value -> {};
  }

  /** Names a total for whoever watches the run, as {@link #gauge} names a figure. */
  default Counter counter(String name, String description) {
    return amount -> {};
  }

  /**
   * The seed for the program's random numbers. It is the same in every JVM, and after a restart.
   */
  long seed();

  /** The number of processors on the machine. After a restart it is still that of the first run. */
  int processors();

  /** The number of workers that run them, in all JVMs; likewise that of the first run. */
  int workers();

  /** The step that the user asked to end at, if any. */
  OptionalInt requestedSteps();

  /**
   * Says how many times each chare will call {@code sync()}, so that the runtime can show progress
   * and balances nothing after the last step. Call it before creating chares.
   */
  void planSteps(int steps);

  /**
   * Says that the program's work repeats every so many steps, so that loads are summed over whole
   * cycles. Call it before creating chares. The default is 1.
   */
  void planCycle(int steps);

  /**
   * Refuses a job that cannot fit, before any time is spent on it. Each JVM compares its own share,
   * by its processors, with its heap.
   *
   * @param bytes the least that all the chares need together
   * @param what names the job in the message, as in {@code "a grid of 4000x4000"}
   * @throws BadInputException if this JVM's share is larger than its heap
   */
  default void requireHeap(double bytes, String what) {}

  /**
   * Creates a dense array.
   *
   * @param entries the interface whose methods are the chares' entry methods
   * @param factory makes the chare for each index: here and now, or where the chare starts if it is
   *     an {@link InPlace#factory}. Those of bound arrays and groups may be marked so too
   */
  <P, C extends Chare> ChareArray<P> createArray(
      Class<P> entries, Shape shape, IntFunction<C> factory);

  /** Creates an array whose chares stay on the processors of another's, index by index. */
  <P, C extends Chare> ChareArray<P> createBoundArray(
      Class<P> entries, ChareArray<?> boundTo, IntFunction<C> factory);

  /** Creates a sparse collection, holding at first the given chares. */
  <K, P> ChareMap<K, P> createMap(Class<P> entries, Map<K, ? extends Chare> first);

  /** Creates one chare on each processor, which never moves. Its index is the processor. */
  <P, C extends Chare> Group<P> createGroup(Class<P> entries, IntFunction<C> factory);

  /** Creates one chare in each JVM, which never moves. */
  <P, C extends Chare> Group<P> createJvmGroup(Class<P> entries, IntFunction<C> factory);

  /** Creates a single chare, as {@link Chare#spawn(Class, Chare)} does. */
  <P> P spawn(Class<P> entries, Chare chare);

  /** Starts a task, as {@link Tasks#fork} does. Any thread may call it. */
  default <T extends @Nullable Object> CompletableFuture<T> fork(Tasks.Body<T> task) {
    return Tasks.fork(task);
  }

  /**
   * Applies a function to each element in parallel, as {@link Tasks#map} does. Any thread may call
   * it.
   *
   * @throws E what the function threw for the first element that failed
   */
  default <T extends @Nullable Object, R extends @Nullable Object, E extends Exception> List<R> map(
      List<T> elements, Tasks.Mapper<? super T, ? extends R, E> function) throws E {
    return Tasks.map(elements, function);
  }

  /** Shares a constant with every chare. It is never copied when they move. */
  <T> ReadOnly<T> readOnly(T value);

  /**
   * Shares a constant that each JVM makes for itself, such as a large table or a native handle. It
   * need not be movable, and is never copied or compared.
   */
  default <T> ReadOnly<T> readOnlyInPlace(InPlace.Value<T> supplier) {
    return readOnly(supplier.get());
  }

  /**
   * Works a value out on the leader alone, and returns it in every JVM that runs the program's
   * setup. So only the leader needs the input files: {@code job.fromLeader(Mesh.class, () ->
   * Mesh.read(job.input(path)))}.
   *
   * @param source gives a movable value, and creates no collection, read-only value or channel
   * @throws Exception whatever the source throws
   */
  default <T> T fromLeader(Class<T> type, Callable<T> source) throws Exception {
    return source.call();
  }

  /**
   * Says how to write and read a type that could not otherwise leave its JVM, and its subtypes. It
   * also serves to copy arguments of that type. Call it before creating chares.
   */
  default <T> void registerSerializer(Class<T> type, TypeWriter<T> writer, TypeReader<T> reader) {}

  /** Opens a way for chares to send values to the program. */
  <T> Channel<T> channel();

  /**
   * Asks for one value: {@code job.ask(cells.at(3)::report)}. Stages that depend on the future may
   * run on a worker, so they must not block.
   *
   * @param request sends the callback to whoever will answer it
   */
  <T> CompletableFuture<T> ask(Consumer<Callback<T>> request);

  /**
   * Waits for a future that the chares complete, such as several answers joined by {@link
   * CompletableFuture#allOf}.
   *
   * @throws RunFailedException if the run fails, stalls or ends first
   * @throws java.util.concurrent.CancellationException if the thread is interrupted, and is not the
   *     program's; the run goes on
   */
  <T extends @Nullable Object> T await(CompletableFuture<T> future);

  /**
   * Waits until no chare is running and no message is on its way.
   *
   * @throws RunFailedException if the run fails first, or a message could not be delivered
   */
  void awaitQuiescence();

  /**
   * Says that threads outside the run, such as a web server's, may call it at any time until the
   * program returns. A program that waits while no chare has work has then not stalled.
   *
   * @throws BadInputException if the run takes checkpoints or goes on from one
   */
  default void expectOutsideCalls() {}

  /**
   * The step of the checkpoint that the run goes on from, or 0. Values from before it reach the
   * program at once, so this is for timing only: what the program does must not depend on it.
   */
  int restoredStep();

  /**
   * Whether the program has run before in this job: this is a restart, or a recovery from a lost
   * JVM, even one that goes back to step 0. Use it only to avoid repeating an effect outside the
   * run; what the program sends must not depend on it.
   */
  default boolean runsAgain() {
    return restoredStep() > 0;
  }

  /**
   * Whether the job takes checkpoints, so that the program may later {@link #runsAgain run again}.
   */
  default boolean takesCheckpoints() {
    return false;
  }

  /**
   * Skips to the program's last {@link #bookmark}, if the run goes on from a checkpoint. Call it
   * once, after making every collection, read-only value and channel, and before sending or
   * waiting. It starts the chares, and only the first JVM's program gets past it.
   *
   * @return the progress that was given there, or empty to begin at the beginning
   */
  <T> Optional<T> resume(Class<T> type);

  /**
   * As {@link #resume(Class)}, for a program that goes on to make read-only values.
   *
   * @param remake is given the progress, if there is any, before the chares are restored. It makes
   *     the same values that the program made between {@code resume} and the bookmark, in the same
   *     order, and neither sends nor waits
   */
  default <T> Optional<T> resume(Class<T> type, Consumer<? super T> remake) {
    Optional<T> progress = resume(type);
    progress.ifPresent(remake);
    return progress;
  }

  /**
   * Marks a place that {@link #resume} can skip to, so that checkpoints need not hold the values
   * that the program has taken from its channels. No {@link #ask} may be unanswered.
   *
   * @param progress gives all that the program needs to go on from here, as movable data; it is
   *     called at once, and only if that would make checkpoints smaller
   */
  void bookmark(Supplier<?> progress);

  /**
   * Drops all work that the chares have not begun, so that the run ends when the program does.
   * Another thread may call this at any time, also to cut short a run that is closing.
   */
  void cancel();
}
