package dev.chareot.runtime.internal.cluster;

import static java.util.Objects.requireNonNull;

import dev.chareot.runtime.Program;
import dev.chareot.runtime.internal.host.AkkaHost;
import dev.chareot.runtime.internal.model.RunAttempt;
import dev.chareot.runtime.internal.model.RunConfiguration;
import dev.chareot.runtime.internal.network.ClusterNetwork;
import java.util.List;
import java.util.ServiceConfigurationError;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a standby ready to lead: it checks each briefing, and follows the run's attempts. It works
 * on a thread of its own, since the serving thread is in the program.
 */
public final class StandbyDuty implements AutoCloseable {
  private static final long POLL_MILLIS = 500;

  private final RunConfiguration own;
  private final Function<String, Program<?>> programs;
  private final Function<List<String>, Supplier<RunConfiguration>> settings;
  private final Consumer<Boolean> outlook;
  private final ScheduledExecutorService thread;

  private volatile @Nullable Plan plan;
  private volatile @Nullable RunAttempt attempt;

  // Only the duty's thread uses these.
  private @Nullable TakeoverCheck check;
  private @Nullable Future<?> watch;
  private boolean possible;
  private boolean possibleAtLastPoll;

  /** How this JVM would lead a run. */
  record Plan(RunTerms terms, Program<?> program, Supplier<RunConfiguration> settings) {}

  /**
   * Creates the duty.
   *
   * @param settings makes the settings of a run from its leader's notes
   * @param outlook is told whether a takeover is possible, on arming and when that changes
   */
  public StandbyDuty(
      RunConfiguration own,
      AkkaHost local,
      Function<String, Program<?>> programs,
      Function<List<String>, Supplier<RunConfiguration>> settings,
      Consumer<Boolean> outlook) {
    this.own = own;
    this.programs = programs;
    this.settings = settings;
    this.outlook = outlook;
    ClassLoader loader = Thread.currentThread().getContextClassLoader();
    this.thread =
        new ScheduledThreadPoolExecutor(
            1,
            task -> {
              Thread made = local.newThread("standby", task);
              made.setContextClassLoader(loader);
              return made;
            },
            new ThreadPoolExecutor.DiscardPolicy());
  }

  /** Takes a leader's message on a network thread, and returns false if it is not for a standby. */
  boolean receive(ControlMessage message, ClusterNetwork network, Consumer<ControlMessage> leader) {
    if (message instanceof ControlMessage.Briefing briefing) {
      attempt = briefing.attempt();
      thread.execute(() -> objectIfUnfit(() -> study(briefing, leader), leader));
    } else if (message instanceof ControlMessage.FilesChanged changed) {
      thread.execute(() -> objectIfUnfit(() -> checkFiles(changed.files()), leader));
    } else if (message instanceof ControlMessage.AttemptChanged changed) {
      attempt = changed.attempt();
    } else if (message instanceof ControlMessage.Armed) {
      thread.execute(() -> watch(network));
    } else {
      return false;
    }
    return true;
  }

  private void objectIfUnfit(Runnable step, Consumer<ControlMessage> leader) {
    try {
      step.run();
    } catch (RuntimeException | LinkageError | ServiceConfigurationError unfit) {
      check = null;
      stopWatching();
      leader.accept(new ControlMessage.CouldNotTakeOver(RemoteFailure.describe(unfit)));
    }
  }

  private void study(ControlMessage.Briefing briefing, Consumer<ControlMessage> leader) {
    RunTerms terms = briefing.terms();
    Program<?> program = programs.apply(terms.program());
    Supplier<RunConfiguration> made = settings.apply(terms.notes());
    check = new TakeoverCheck(terms.applyTo(made.get(), own));
    checkFiles(briefing.files());
    if (plan == null && terms.folder() == null && terms.checkpointEvery() == 0) {
      own.observer()
          .warning(
              "the run takes no checkpoints, so a takeover would begin it again;"
                  + " give the leader --checkpoint-every N");
    }
    plan = new Plan(terms, program, () -> terms.applyTo(made.get(), own));
    leader.accept(new ControlMessage.CouldTakeOver());
  }

  private void checkFiles(RunFiles files) {
    if (check != null) {
      check.require(files, attempt);
    }
  }

  private void watch(ClusterNetwork network) {
    stopWatching();
    if (check != null) {
      possible = network.isTakeoverPossible();
      possibleAtLastPoll = possible;
      outlook.accept(possible);
      watch =
          thread.scheduleWithFixedDelay(
              () -> poll(network), POLL_MILLIS, POLL_MILLIS, TimeUnit.MILLISECONDS);
    }
  }

  /** A change is told only if it lasts, which the one at a run's end does not. */
  private void poll(ClusterNetwork network) {
    boolean now = network.isTakeoverPossible();
    if (now != possible && now == possibleAtLastPoll) {
      possible = now;
      outlook.accept(now);
    }
    possibleAtLastPoll = now;
  }

  private void stopWatching() {
    if (watch != null) {
      watch.cancel(false);
    }
  }

  /** Hands the run to the leader that this JVM has become. Only an armed standby can win. */
  Succession handTo(Leader leader, String cause) {
    return new Succession(leader, cause, requireNonNull(plan), attempt);
  }

  @Override
  public void close() {
    thread.shutdownNow();
  }
}
