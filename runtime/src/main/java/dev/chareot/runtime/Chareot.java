package dev.chareot.runtime;

import dev.chareot.runtime.internal.host.AkkaHost;
import dev.chareot.runtime.internal.host.Host;
import dev.chareot.runtime.internal.run.Configuration;
import dev.chareot.runtime.internal.run.ProgramRunner;
import dev.chareot.runtime.internal.simulation.SimulatedHost;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * A runtime. Several can live in one JVM; closing one ends all its threads.
 *
 * <pre>{@code
 * try (Chareot chareot = Chareot.start(new Settings().workers(2))) {
 *   long answer = chareot.run(new Search()).result();
 * }
 * }</pre>
 */
public final class Chareot implements AutoCloseable {
  private final Configuration configuration;
  private final Host host;
  private volatile boolean closed;

  private Chareot(Configuration configuration) {
    OptionalLong chaos = configuration.chaos();
    this.configuration = configuration;
    this.host = chaos.isPresent() ? new SimulatedHost(chaos.getAsLong()) : new AkkaHost();
  }

  /** Starts a runtime with the default settings. */
  public static Chareot start() {
    return start(new Settings());
  }

  /**
   * Starts a runtime.
   *
   * @throws IllegalArgumentException if the strategy does not take one of the options
   */
  public static Chareot start(Settings settings) {
    return new Chareot(settings.freeze());
  }

  /**
   * Runs a program to its end, on this thread and the runtime's workers.
   *
   * @throws BadInputException if the program refuses its input
   * @throws RunFailedException if a chare throws, the run stalls, or the program throws a checked
   *     exception; the program's unchecked exceptions pass through as they are
   */
  public <R extends @Nullable Object> RunReport<R> run(Program<R> program, String... arguments) {
    if (closed) {
      throw new IllegalStateException("the runtime is closed");
    }
    return ProgramRunner.run(configuration, host, program, List.of(arguments));
  }

  /** Ends the runtime's threads. A run that is under way on real workers fails. */
  @Override
  public void close() {
    closed = true;
    host.close();
  }
}
