package dev.chareot.cli.internal.run;

import dev.chareot.cli.internal.cluster.ChildJvm;
import dev.chareot.cli.internal.cluster.ClusterLauncher;
import dev.chareot.cli.internal.cluster.GracefulStopHandler;
import dev.chareot.cli.internal.cluster.ListenFlags;
import dev.chareot.cli.internal.cluster.NodeFlag;
import dev.chareot.cli.internal.cluster.SignalHandlers;
import dev.chareot.cli.internal.console.ClassPathFlag;
import dev.chareot.cli.internal.console.ConsoleStreams;
import dev.chareot.cli.internal.console.HelpFlag;
import dev.chareot.cli.internal.console.InputErrors;
import dev.chareot.cli.internal.console.OutOfMemoryHandler;
import dev.chareot.cli.internal.console.SocketAddresses;
import dev.chareot.cli.internal.console.Subcommand;
import dev.chareot.runtime.BadInputException;
import dev.chareot.runtime.Chareot;
import dev.chareot.runtime.Program;
import dev.chareot.runtime.RunFailedException;
import dev.chareot.runtime.RunObserver;
import dev.chareot.runtime.Settings;
import dev.chareot.runtime.Standby;
import dev.chareot.runtime.Takeover;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Joins a run that another JVM leads, and gives it this JVM's workers. */
@Command(
    name = "join",
    description = "Work for a run that was started with --listen, until it ends or Ctrl-C.",
    sortOptions = false,
    footer = {
      "  chareot join node1:7000 --keys ~/.chareot-keys --node 1",
      "  chareot join 127.0.0.1:7000 --workers 2 --class-path app.jar",
      "  chareot join node1:7000 --standby --json result.json"
    })
public final class JoinCommand implements Subcommand {
  @Parameters(paramLabel = "HOST:PORT", description = "The address that the run printed.")
  String leader = "";

  @Option(
      names = "--workers",
      paramLabel = "N",
      description = "Threads that run the processors (default: one for each core).")
  @Nullable Integer workers;

  @Mixin NodeFlag node = new NodeFlag();

  @Option(
      names = "--checkpoint",
      paramLabel = "DIR",
      description = "Keep this JVM's part of the checkpoints here (default: at the leader's path).")
  @Nullable Path checkpoint;

  @Option(names = ClusterLauncher.CHILD_FLAG, hidden = true)
  boolean child;

  @Mixin ListenFlags network = new ListenFlags();
  @Mixin ClassPathFlag classPath = new ClassPathFlag();

  @Option(
      names = "--standby",
      description = {
        "If the leader is lost, finish its run from the last checkpoint.",
        "The flags below are a standby's, and act as those of 'run' once it has taken over."
      })
  boolean standby;

  @Mixin ResultFlags results = new ResultFlags();
  @Mixin HelpFlag help = new HelpFlag();

  private final AtomicBoolean working = new AtomicBoolean();
  private @Nullable String leadersFailure;

  @Override
  public void run(ConsoleStreams streams) {
    Settings settings = settings(streams);
    if (child) {
      byte[] secret = ChildJvm.readSecret();
      if (secret.length > 0) {
        settings.secret(secret);
      }
      ChildJvm.exitWithParent();
    }
    InetSocketAddress address = SocketAddresses.parse("join", leader);
    ClassLoader loader = classPath.loader();
    ClassLoader previous = Thread.currentThread().getContextClassLoader();
    Thread.currentThread().setContextClassLoader(loader);
    try (StandbySession session = new StandbySession(this, loader, streams);
        Chareot chareot = Chareot.start(settings)) {
      OutOfMemoryHandler.alsoNotifyCluster(chareot);
      serve(chareot, address, name -> program(name, loader, streams), session, streams)
          .ifPresent(takeover -> session.finish(chareot, takeover));
      if (leadersFailure != null) {
        throw new RunFailedException(leadersFailure, null);
      }
    } finally {
      Thread.currentThread().setContextClassLoader(previous);
    }
  }

  private Optional<Takeover> serve(
      Chareot chareot,
      InetSocketAddress address,
      Function<String, Program<?>> programs,
      Standby session,
      ConsoleStreams streams) {
    try (SignalHandlers signals = new SignalHandlers()) {
      GracefulStopHandler stop =
          new GracefulStopHandler(chareot::requestStop, "leaving", streams.err()::println);
      BooleanSupplier ifNeeded = () -> working.get() && stop.getAsBoolean();
      // A terminal's Ctrl-C reaches a child too, but only the parent should act on it.
      signals.handle(SignalHandlers.CTRL_C, child ? () -> true : ifNeeded);
      signals.handle(SignalHandlers.TERMINATE, ifNeeded);
      if (standby) {
        return chareot.standBy(address, programs, session);
      }
      chareot.join(address, programs);
      return Optional.empty();
    }
  }

  private Settings settings(ConsoleStreams streams) {
    Settings settings = new Settings().out(streams.out());
    settings.observer(
        new RunObserver() {
          @Override
          public void runFailed(Throwable failure) {
            leadersFailure = failure.getMessage();
          }

          @Override
          public void warning(String message) {
            // A child shares the leader's terminal, where the leader prints the same warning.
            if (!child) {
              streams.err().println("warning: " + message);
            }
          }
        });
    results.monitoring.check();
    if (!standby && results.isAnyGiven()) {
      throw new BadInputException(
          "--json, --dashboard, --report, --trace and --run-name need --standby, since only a"
              + " leader has the result");
    }
    if (checkpoint != null) {
      settings.checkpointTo(checkpoint);
    }
    network.applyTo(settings);
    node.nodes().ifPresent(settings::nodes);
    if (workers != null) {
      int count = workers;
      InputErrors.check("--workers: ", () -> settings.workers(count));
    }
    return settings;
  }

  private Program<?> program(String className, ClassLoader loader, ConsoleStreams streams) {
    Program<?> program = ProgramLoader.find(className, loader);
    if (!working.getAndSet(true) && !child) {
      streams.err().println("cluster: " + leader + " runs " + className);
    }
    return program;
  }
}
