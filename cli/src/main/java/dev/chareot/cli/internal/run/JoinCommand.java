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
import dev.chareot.runtime.Chareot;
import dev.chareot.runtime.Program;
import dev.chareot.runtime.RunFailedException;
import dev.chareot.runtime.RunObserver;
import dev.chareot.runtime.Settings;
import java.net.InetSocketAddress;
import java.util.function.BooleanSupplier;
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
      "  chareot join 127.0.0.1:7000 --workers 2 --class-path app.jar"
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

  @Option(names = ClusterLauncher.CHILD_FLAG, hidden = true)
  boolean child;

  @Mixin ListenFlags network = new ListenFlags();
  @Mixin ClassPathFlag classPath = new ClassPathFlag();
  @Mixin HelpFlag help = new HelpFlag();

  private volatile boolean working;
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
    try (Chareot chareot = Chareot.start(settings);
        SignalHandlers signals = new SignalHandlers()) {
      OutOfMemoryHandler.alsoNotifyCluster(chareot);
      GracefulStopHandler stop =
          new GracefulStopHandler(chareot::requestStop, "leaving", streams.err()::println);
      BooleanSupplier ifNeeded = () -> working && stop.getAsBoolean();
      // A terminal's Ctrl-C reaches a child too, but only the parent should act on it.
      signals.handle(SignalHandlers.CTRL_C, child ? () -> true : ifNeeded);
      signals.handle(SignalHandlers.TERMINATE, ifNeeded);
      chareot.join(address, name -> program(name, loader, streams));
      if (leadersFailure != null) {
        throw new RunFailedException(leadersFailure, null);
      }
    } finally {
      Thread.currentThread().setContextClassLoader(previous);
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
    if (!child && !working) {
      streams.err().println("cluster: " + leader + " runs " + className);
    }
    working = true;
    return program;
  }
}
