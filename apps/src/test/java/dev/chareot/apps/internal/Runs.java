package dev.chareot.apps.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.chareot.balancers.Balancer;
import dev.chareot.balancers.Balancers;
import dev.chareot.balancers.Effort;
import dev.chareot.machine.Machine;
import dev.chareot.runtime.BadInputException;
import dev.chareot.runtime.Chareot;
import dev.chareot.runtime.Program;
import dev.chareot.runtime.RunReport;
import dev.chareot.runtime.Settings;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;

/** The ways in which the tests run a bundled program. */
public final class Runs {
  /** Names {@link #ways} for {@code MethodSource}. */
  public static final String WAYS = "dev.chareot.apps.internal.Runs#ways";

  private static final int CHAOS_SEEDS = 3;

  private Runs() {}

  /** Real workers, with and without balancing, and then the simulator under a few seeds. */
  public static Stream<Named<Settings>> ways() {
    return Stream.concat(
        Stream.of(
            named("one worker", new Settings().workers(1).balancer(balancer("none"))),
            named("two workers, topo", torus().workers(2)),
            named("two workers, random", torus().workers(2).balancer(balancer("random")))),
        IntStream.rangeClosed(1, CHAOS_SEEDS)
            .mapToObj(seed -> named("chaos " + seed, simulated(seed))));
  }

  /** The simulator, with a balancer that moves nearly everything. */
  public static Settings simulated(long seed) {
    return torus().workers(3).balancer(balancer("random")).chaos(seed);
  }

  /** Runs a program, and drops what it prints. */
  public static <R> RunReport<R> run(Settings settings, Program<R> program, String... arguments) {
    try (Chareot chareot =
        Chareot.start(settings.out(new PrintStream(OutputStream.nullOutputStream())))) {
      return chareot.run(program, arguments);
    }
  }

  /** The message with which a program refuses its arguments. */
  public static String refusal(Program<?> program, String... arguments) {
    Throwable thrown = catchThrowable(() -> run(simulated(1), program, arguments));
    assertThat(thrown).isInstanceOf(BadInputException.class);
    return thrown.getMessage();
  }

  private static Settings torus() {
    return new Settings()
        .machine(Machine.parse("torus:3x2", 1))
        .balanceEvery(7)
        .effort(Effort.FAST);
  }

  private static Named<Settings> named(String name, Settings settings) {
    return Named.of(name, settings);
  }

  private static Balancer balancer(String name) {
    return Balancers.named(name, Runs.class.getClassLoader());
  }
}
