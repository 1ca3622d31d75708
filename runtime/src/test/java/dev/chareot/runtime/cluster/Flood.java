package dev.chareot.runtime.cluster;

import dev.chareot.runtime.Callback;
import dev.chareot.runtime.Chare;
import dev.chareot.runtime.ChareArray;
import dev.chareot.runtime.Job;
import dev.chareot.runtime.Program;
import dev.chareot.runtime.Reducers;
import dev.chareot.runtime.Shape;

/** Sends the numbers from 1 up, from one entry method, to a slow chare on the last processor. */
public record Flood(int messages, boolean mutual) implements Program<Long> {
  private static final long NANOS_PER_MESSAGE = 2_000;

  interface End {
    void pour(int to, int messages);

    void drop(long number);

    void report(Callback<Long> sum);
  }

  static final class EndChare extends Chare implements End {
    private long sum;

    @Override
    public void pour(int to, int messages) {
      End receiver = array(End.class).at(to);
      for (int number = 1; number <= messages; number++) {
        receiver.drop(number);
      }
    }

    @Override
    public void drop(long number) {
      sum += number;
      for (long start = System.nanoTime(); System.nanoTime() - start < NANOS_PER_MESSAGE; ) {
        Thread.onSpinWait();
      }
    }

    @Override
    public void report(Callback<Long> total) {
      contribute(Reducers.SUM_LONG, sum, total);
    }
  }

  public Flood() {
    this(10_000_000, false);
  }

  @Override
  public Long run(Job job) {
    int last = job.processors() - 1;
    ChareArray<End> ends = job.createArray(End.class, Shape.of(last + 1), index -> new EndChare());
    ends.at(0).pour(last, messages);
    if (mutual) {
      ends.at(last).pour(0, messages);
    }
    job.awaitQuiescence();
    long sum = job.<Long>ask(ends.all()::report).join();
    job.out().println(sum);
    return sum;
  }
}
