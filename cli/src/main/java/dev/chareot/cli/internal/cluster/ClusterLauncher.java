package dev.chareot.cli.internal.cluster;

import dev.chareot.cli.internal.console.ChildJvmCommand;
import dev.chareot.cli.internal.console.ClassPathFlag;
import dev.chareot.cli.internal.console.OutOfMemoryHandler;
import dev.chareot.cli.internal.console.SocketAddresses;
import dev.chareot.runtime.BadInputException;
import dev.chareot.runtime.Chareot;
import dev.chareot.runtime.NodeSet;
import dev.chareot.runtime.Program;
import dev.chareot.runtime.RunFailedException;
import dev.chareot.runtime.RunObserver;
import dev.chareot.runtime.RunReport;
import dev.chareot.runtime.Settings;
import dev.chareot.runtime.observation.RunSetup;
import java.io.IOException;
import java.io.PrintStream;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs a program in the leader's JVM. It starts the other JVMs on this host, and handles signals
 * during the run.
 */
public final class ClusterLauncher implements RunObserver, AutoCloseable {
  /** The hidden flag that tells {@code join} that it was started by the leader. */
  public static final String CHILD_FLAG = "--child";

  private static final int SECRET_BYTES = 32;

  private final ClusterFlags flags;
  private final Consumer<String> notices;
  private final LocalJvmSupervisor children;
  private final LeaderSignals signals;

  /**
   * Creates a launcher, whose {@link #observer} the caller must add to the run's.
   *
   * @param out gets the other JVMs' standard output
   * @param notices gets lines for standard error
   */
  public ClusterLauncher(ClusterFlags flags, PrintStream out, Consumer<String> notices) {
    this.flags = flags;
    this.notices = notices;
    this.signals = new LeaderSignals(notices);
    this.children = new LocalJvmSupervisor(out::println, notices);
  }

  public RunObserver observer() {
    return andThen(signals);
  }

  /**
   * Completes the settings, and starts the other JVMs now, so that all start up side by side.
   *
   * @param workers for each JVM, if given
   * @param simulated whether the JVMs are only simulated
   */
  public void prepare(
      Settings settings, @Nullable Integer workers, boolean simulated, ClassPathFlag classPath) {
    flags.applyTo(settings, simulated);
    (simulated ? flags.node.nodes() : nodesOf(0)).ifPresent(settings::nodes);
    if (flags.jvms == 1) {
      return;
    }
    int share = Math.max(1, Runtime.getRuntime().availableProcessors() / flags.jvms);
    int each = Objects.requireNonNullElse(workers, share);
    settings.workers(each);
    if (!simulated) {
      InetSocketAddress address = fixedAddress();
      settings.listen(address);
      byte[] secret = new byte[flags.isOpen() || flags.network.keys != null ? 0 : SECRET_BYTES];
      if (secret.length > 0) {
        new SecureRandom().nextBytes(secret);
        settings.secret(secret);
      }
      for (int jvm = 1; jvm < flags.jvms; jvm++) {
        children.start(
            ChildJvmCommand.command(List.of(), joinArguments(address, jvm, each, classPath)),
            secret);
      }
    }
  }

  /** The JVMs that this command starts share out its nodes. */
  private Optional<NodeSet> nodesOf(int jvm) {
    return flags.node.nodes().map(nodes -> nodes.share(jvm, flags.jvms));
  }

  /** Runs the program, until it ends or a signal stops it. */
  public RunReport<?> run(Chareot chareot, Program<?> program, List<String> arguments) {
    if (flags.isOpen() || flags.jvms > 1) {
      OutOfMemoryHandler.alsoNotifyCluster(chareot);
    }
    if (flags.isOpen()) {
      notices.accept(flags.network.invitation(chareot.address(), flags.waitFor));
    }
    CompletableFuture<?> unused = children.failure.thenRun(Thread.currentThread()::interrupt);
    try {
      return signals.during(
          chareot,
          flags.checkpoint != null,
          () -> chareot.run(program, arguments.toArray(String[]::new)));
    } catch (RunFailedException failed) {
      throw children.failure.isDone()
          ? new RunFailedException(children.failure.join(), null)
          : failed;
    } finally {
      children.runEnded();
    }
  }

  /** Picks the leader's address now, because the other JVMs are started before the port is open. */
  private InetSocketAddress fixedAddress() {
    InetSocketAddress asked =
        SocketAddresses.parse("--listen", Objects.requireNonNullElse(flags.network.listen, "0"));
    // Bind the port once to check that it is free, so that no child connects to another program.
    try (ServerSocket trial = new ServerSocket(asked.getPort(), 1, asked.getAddress())) {
      return new InetSocketAddress(asked.getAddress(), trial.getLocalPort());
    } catch (IOException refused) {
      throw new BadInputException(
          "cannot listen at " + SocketAddresses.text(asked) + ": " + refused.getMessage());
    }
  }

  private List<String> joinArguments(
      InetSocketAddress address, int jvm, int workers, ClassPathFlag classPath) {
    List<String> arguments =
        new ArrayList<>(
            List.of("join", SocketAddresses.asGiven(address), "--workers=" + workers, CHILD_FLAG));
    if (flags.network.keys != null) {
      arguments.add("--keys=" + flags.network.keys);
    }
    nodesOf(jvm).ifPresent(nodes -> arguments.add("--node=" + nodes));
    classPath.entries().forEach(entry -> arguments.add("--class-path=" + entry));
    return arguments;
  }

  @Override
  public void runStarted(RunSetup setup) {
    children.runBegan();
  }

  @Override
  public void runFinished(RunReport<?> report) {
    children.runEnded();
  }

  @Override
  public void runFailed(Throwable failure) {
    children.runEnded();
  }

  @Override
  public void warning(String message) {}

  @Override
  public void close() {
    children.close();
  }
}
