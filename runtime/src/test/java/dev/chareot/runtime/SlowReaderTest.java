package dev.chareot.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class SlowReaderTest {
  private static final int VALUES = 10_000;
  private static final AtomicInteger SENT = new AtomicInteger();

  interface Source {
    void emit(int last, Callback<Integer> sink);
  }

  static final class SourceChare extends Chare implements Source {
    @Override
    public void emit(int last, Callback<Integer> sink) {
      int number = SENT.incrementAndGet();
      sink.send(number);
      if (number < last) {
        array(Source.class).at(0).emit(last, sink);
      }
    }
  }

  @Test
  void charesDoNotRunFarAheadOfAProgramThatIsReading() {
    int longestLead =
        run(
            job -> {
              Channel<Integer> values = startReading(job);
              int longest = 0;
              for (int taken = 1; taken < VALUES; taken++) {
                // This work takes far longer than a message.
                assertThat(BigInteger.valueOf(values.take()).pow(3000).signum()).isPositive();
                longest = Math.max(longest, SENT.get() - taken);
              }
              return longest;
            });

    assertThat(longestLead).isLessThan(VALUES / 4);
  }

  @Test
  void theyRunOnWhenItWaitsForSomethingElse() {
    int sent =
        run(
            job -> {
              Channel<Integer> values = startReading(job);
              job.awaitQuiescence();
              assertThat(values.take()).isEqualTo(2);
              return SENT.get();
            });

    assertThat(sent).isEqualTo(VALUES);
  }

  /** Takes one value, and then asks for all the others. */
  private static Channel<Integer> startReading(Job job) {
    SENT.set(0);
    Source source = job.createArray(Source.class, Shape.of(1), only -> new SourceChare()).at(0);
    Channel<Integer> values = job.channel();
    source.emit(1, values);
    values.take();
    source.emit(VALUES, values);
    return values;
  }

  private static int run(Program<Integer> program) {
    try (Chareot chareot = Chareot.start(new Settings().workers(1))) {
      return chareot.run(program).result();
    }
  }
}
