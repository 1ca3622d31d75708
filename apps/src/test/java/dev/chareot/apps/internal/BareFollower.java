package dev.chareot.apps.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.chareot.runtime.Chareot;
import dev.chareot.runtime.Job;
import dev.chareot.runtime.Phase;
import dev.chareot.runtime.Program;
import dev.chareot.runtime.RunObserver;
import dev.chareot.runtime.Settings;
import dev.chareot.runtime.observation.RunSetup;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;

/**
 * Runs a program on two real runtimes, of which the second has none of the files: in its arguments,
 * the job's folder is one that does not exist. It must leave it so.
 */
public final class BareFollower implements RunObserver {
  /** When the follower comes. */
  public enum Arrival {
    AT_THE_START,
    DURING_THE_RUN
  }

  private final Program<?> program;
  private final Path folder;
  private final Path missing;
  private final CompletableFuture<Boolean> invited = new CompletableFuture<>();
  private volatile boolean offered;
  private volatile int jvms;
  private volatile RuntimeException failure;

  /** Both runtimes must run a program of one class. */
  private record Viewing<R>(Program<R> program, UnaryOperator<Job> view) implements Program<R> {
    @Override
    public R run(Job job) throws Exception {
      return program.run(view.apply(job));
    }
  }

  private BareFollower(Program<?> program, Path folder) {
    this.program = program;
    this.folder = folder;
    this.missing = folder.resolve("missing");
  }

  /** Returns the result of a run in which the follower has had workers. */
  public static <R> R run(
      Arrival arrival, Settings settings, Program<R> program, Path folder, String... arguments) {
    BareFollower follower = new BareFollower(program, folder);
    if (arrival == Arrival.AT_THE_START) {
      settings.jvms(2);
      follower.invited.complete(true);
    }
    settings
        .listen(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))
        .observer(follower)
        .out(new PrintStream(OutputStream.nullOutputStream()));
    R result;
    CompletableFuture<Void> visit;
    try (Chareot leader = Chareot.start(settings)) {
      visit =
          follower.invited.thenRunAsync(
              () -> follower.serve(leader), task -> new Thread(task, "follower").start());
      result = leader.run(new Viewing<>(program, job -> job), arguments).result();
    } catch (RuntimeException failed) {
      Optional.ofNullable(follower.failure).ifPresent(failed::addSuppressed);
      throw failed;
    }
    assertThat(follower.jvms).as("JVMs with workers").isEqualTo(2);
    visit.join();
    assertThat(follower.missing).doesNotExist();
    return result;
  }

  private void serve(Chareot leader) {
    try (Chareot runtime = Chareot.start(new Settings().workers(1))) {
      runtime.join(
          leader.address(),
          name -> {
            offered = true;
            return new Viewing<>(program, this::withoutFiles);
          });
    } catch (RuntimeException failed) {
      failure = failed;
      // The leader would otherwise wait for its follower for minutes.
      leader.close();
      throw failed;
    }
  }

  private Job withoutFiles(Job job) {
    List<String> arguments =
        job.arguments().stream()
            .map(word -> word.replace(folder.toString(), missing.toString()))
            .toList();
    InvocationHandler handler =
        (proxy, method, values) -> {
          try {
            return method.getName().equals("arguments") ? arguments : method.invoke(job, values);
          } catch (InvocationTargetException thrown) {
            throw thrown.getCause();
          }
        };
    return (Job)
        Proxy.newProxyInstance(Job.class.getClassLoader(), new Class<?>[] {Job.class}, handler);
  }

  @Override
  public void runStarted(RunSetup setup) {
    jvms = setup.jvms();
  }

  @Override
  public void regrouped(RunSetup setup, int step) {
    jvms = setup.jvms();
  }

  /** Holds the run up, so that it is not over before the follower has come. */
  @Override
  public void phaseEnded(Phase phase) {
    invited.complete(true);
    if (jvms < 2) {
      await().pollDelay(Duration.ofMillis(200)).atMost(Duration.ofMinutes(1)).until(() -> offered);
    }
  }
}
