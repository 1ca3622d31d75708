package dev.chareot.cli.internal.run;

import dev.chareot.cli.internal.cluster.ChildJvm;
import dev.chareot.cli.internal.cluster.GentleStop;
import dev.chareot.cli.internal.cluster.Launch;
import dev.chareot.cli.internal.cluster.PortFlags;
import dev.chareot.cli.internal.cluster.Signals;
import dev.chareot.cli.internal.console.Addresses;
import dev.chareot.cli.internal.console.ClassPathFlag;
import dev.chareot.cli.internal.console.HeapExhaustion;
import dev.chareot.cli.internal.console.HelpFlag;
import dev.chareot.cli.internal.console.Refusals;
import dev.chareot.cli.internal.console.Streams;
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

/** Lends this JVM's workers to a run in another. */
@Command(
    name = "join",
    description = "Work for a run that was started with --listen, until it ends or Ctrl-C.",
    sortOptions = false,
    footer = {
      "  chareot join node1:7000 --keys ~/.chareot-keys",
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

  @Option(names = Launch.CHILD_FLAG, hidden = true)
  boolean child;

  @Mixin PortFlags port = new PortFlags();
  @Mixin ClassPathFlag classPath = new ClassPathFlag();
  @Mixin HelpFlag help = new HelpFlag();

  private volatile boolean working;
  private @Nullable String leadersFailure;

  @Override
  public void run(Streams streams) {
    Settings settings = settings(streams);
    if (child) {
      byte[] secret = ChildJvm.readSecret();
      if (secret.length > 0) {
        settings.secret(secret);
      }
      ChildJvm.holdLifeline();
    }
    InetSocketAddress address = Addresses.parse("join", leader);
    ClassLoader loader = classPath.loader();
    ClassLoader previous = Thread.currentThread().getContextClassLoader();
    Thread.currentThread().setContextClassLoader(loader);
    try (Chareot chareot = Chareot.start(settings);
        Signals signals = new Signals()) {
      HeapExhaustion.alsoTell(chareot);
      GentleStop stop = new GentleStop(chareot::requestStop, "leaving", streams.err()::println);
      BooleanSupplier ifNeeded = () -> working && stop.getAsBoolean();
      // A terminal's Ctrl-C reaches a child too, but it is the parent's to answer.
      signals.offer(Signals.CTRL_C, child ? () -> true : ifNeeded);
      signals.offer(Signals.TERMINATE, ifNeeded);
      chareot.join(address, name -> program(name, loader, streams));
      if (leadersFailure != null) {
        throw new RunFailedException(leadersFailure, null);
      }
    } finally {
      Thread.currentThread().setContextClassLoader(previous);
    }
  }

  private Settings settings(Streams streams) {
    Settings settings = new Settings().out(streams.out());
    settings.observer(
        new RunObserver() {
          @Override
          public void runFailed(Throwable failure) {
            leadersFailure = failure.getMessage();
          }

          @Override
          public void warning(String message) {
            // A child shares the terminal of its leader, which says the same.
            if (!child) {
              streams.err().println("warning: " + message);
            }
          }
        });
    port.applyTo(settings);
    if (workers != null) {
      int count = workers;
      Refusals.check("--workers: ", () -> settings.workers(count));
    }
    return settings;
  }

  private Program<?> program(String className, ClassLoader loader, Streams streams) {
    Program<?> program = Programs.find(className, loader);
    if (!child && !working) {
      streams.err().println("cluster: " + leader + " runs " + className);
    }
    working = true;
    return program;
  }
}
