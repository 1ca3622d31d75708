package org.example;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.chareot.runtime.Callback;
import dev.chareot.runtime.Chare;
import dev.chareot.runtime.ChareArray;
import dev.chareot.runtime.Chareot;
import dev.chareot.runtime.InPlace;
import dev.chareot.runtime.Job;
import dev.chareot.runtime.Program;
import dev.chareot.runtime.ReadOnly;
import dev.chareot.runtime.Reducers;
import dev.chareot.runtime.Settings;
import dev.chareot.runtime.Shape;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A job of which no JVM holds more than its share. The manual quotes it. */
class LargeJobTest {
  private static final int WIDTH = 250_000;

  public interface Window {
    void count(Callback<Long> to);
  }

  /** Sieves one window of the whole numbers. */
  static final class WindowChare extends Chare implements Window {
    private final BitSet isPrime = new BitSet(WIDTH);

    WindowChare(long start, ReadOnly<int[]> primes) {
      isPrime.set((int) Math.max(0, 2 - start), WIDTH);
      for (long prime : primes.get()) {
        long first = Math.max(prime, (start + prime - 1) / prime) * prime;
        for (long multiple = first; multiple < start + WIDTH; multiple += prime) {
          isPrime.clear((int) (multiple - start));
        }
      }
    }

    @Override
    public void count(Callback<Long> to) {
      contribute(Reducers.SUM_LONG, (long) isPrime.cardinality(), to);
    }
  }

  /** Counts the primes in the windows, all below 2^32, whose starts a file lists. */
  static final class Primes implements Program<Long> {
    @Override
    public Long run(Job job) throws Exception {
      Path file = Path.of(job.arguments().get(0));
      long[] starts = job.fromLeader(long[].class, () -> readStarts(job.input(file)));
      ReadOnly<int[]> primes = job.readOnlyInPlace(() -> primesBelow(1 << 16));
      job.requireHeap(starts.length * (WIDTH / 8.0), starts.length + " windows");
      ChareArray<Window> windows =
          job.createArray(
              Window.class,
              Shape.of(starts.length),
              InPlace.factory(i -> new WindowChare(starts[i], primes)));
      return job.<Long>ask(windows.all()::count).join();
    }

    private static long[] readStarts(Path file) throws IOException {
      return Files.readAllLines(file).stream().mapToLong(Long::parseLong).toArray();
    }

    private static int[] primesBelow(int limit) {
      return IntStream.range(2, limit)
          .filter(n -> BigInteger.valueOf(n).isProbablePrime(50))
          .toArray();
    }
  }

  @Test
  void countsThePrimesBelowAMillionOnThreeJvms(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("starts.txt"), "0\n250000\n500000\n750000\n");
    try (Chareot chareot = Chareot.start(new Settings().jvms(3).workers(1).chaos(1))) {
      assertEquals(78_498L, chareot.run(new Primes(), file.toString()).result());
    }
  }
}
