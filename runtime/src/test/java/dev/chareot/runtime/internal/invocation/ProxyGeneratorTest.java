package dev.chareot.runtime.internal.invocation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chareot.runtime.Channel;
import dev.chareot.runtime.Chare;
import dev.chareot.runtime.Chareot;
import dev.chareot.runtime.Program;
import dev.chareot.runtime.Settings;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProxyGeneratorTest {
  @SuppressWarnings("UnusedMethod") // Its ping is called as Right's.
  private interface Left<T> {
    void take(T value);

    void ping();
  }

  private interface Right {
    void ping();
  }

  /** Private, generic, overloaded, inherited twice, and named like the proxy's own methods. */
  private interface Awkward extends Left<String>, Right {
    void send(
        boolean a, byte b, char c, short d, int e, long f, float g, double h, int[] i, String j);

    void send();

    void target();

    void risky() throws IOException;

    default void twice() {
      ping();
      ping();
    }

    @SuppressWarnings("UnusedMethod") // A proxy must pass over it.
    static void ignored() {}
  }

  private static final class Echo extends Chare implements Awkward, Runnable {
    private final Channel<String> heard;

    Echo(Channel<String> heard) {
      this.heard = heard;
    }

    @Override
    public void send(
        boolean a, byte b, char c, short d, int e, long f, float g, double h, int[] i, String j) {
      heard.send(Arrays.asList(a, b, c, d, e, f, g, h, i[0], j).toString());
    }

    @Override
    public void send() {
      heard.send("send");
    }

    @Override
    public void target() {
      heard.send("target");
    }

    @Override
    public void take(String value) {
      heard.send(value);
    }

    @Override
    public void ping() {
      heard.send("ping");
    }

    @Override
    public void risky() throws IOException {
      throw new IOException("no disk");
    }

    @Override
    public void run() {
      heard.send("run");
    }
  }

  private static <R> R run(boolean simulated, Program<R> program) {
    Settings settings = new Settings().workers(1);
    try (Chareot chareot = Chareot.start(simulated ? settings.chaos(1) : settings)) {
      return chareot.run(program).result();
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void everyKindOfMethodAndArgumentArrives(boolean simulated) {
    List<String> heard =
        run(
            simulated,
            job -> {
              Channel<String> channel = job.channel();
              Awkward echo = job.spawn(Awkward.class, new Echo(channel));
              echo.send(
                  true, (byte) -1, 'c', (short) 2, 3, 1L << 40, 0.5f, 0.25, new int[] {9}, null);
              echo.send();
              echo.target();
              echo.take("taken");
              echo.twice();
              job.spawn(Runnable.class, new Echo(channel)).run();
              return Stream.generate(channel::take).limit(7).toList();
            });

    assertThat(heard)
        .containsExactlyInAnyOrder(
            "[true, -1, c, 2, 3, 1099511627776, 0.5, 0.25, 9, null]",
            "send",
            "target",
            "taken",
            "ping",
            "ping",
            "run");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aCheckedExceptionEndsTheRunAsItsCause(boolean simulated) {
    Program<Void> program =
        job -> {
          job.spawn(Awkward.class, new Echo(job.channel())).risky();
          return null;
        };

    assertThatThrownBy(() -> run(simulated, program))
        .hasMessageContaining("failed in risky: java.io.IOException: no disk")
        .hasCauseInstanceOf(IOException.class);
  }
}
