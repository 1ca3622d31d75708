package dev.chareot.cli.internal;

import dev.chareot.runtime.Callback;
import dev.chareot.runtime.Chare;
import dev.chareot.runtime.ChareArray;
import dev.chareot.runtime.Job;
import dev.chareot.runtime.Program;
import dev.chareot.runtime.Shape;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.LockSupport;
import org.slf4j.LoggerFactory;

/** A chare in each of two JVMs. The property {@code trouble} says what goes wrong in a JVM. */
public final class FaultyProgram implements Program<Long> {
  /** What is put here stays, so the heap is still full when the error is reported. */
  private static final Queue<byte[]> LEAK = new ConcurrentLinkedQueue<>();

  private static final String TROUBLE = System.getProperty("trouble", "");

  /** The program's one kind of chare. */
  public interface Part {
    void work(byte[] load, Callback<Long> done);

    void sendTo(Part other, int bytes, Callback<Long> done);
  }

  static final class PartChare extends Chare implements Part {
    @Override
    public void work(byte[] load, Callback<Long> done) {
      LoggerFactory.getLogger("troubled").info("chare {} is at work", index());
      switch (TROUBLE) {
        case "chare" -> fillHeap();
        case "thread" -> {
          new Thread(FaultyProgram::fillHeap).start();
          while (true) {
            LockSupport.park();
          }
        }
        case "throw" -> throw new ArithmeticException("no luck");
        default -> done.send((long) load.length);
      }
    }

    @Override
    public void sendTo(Part other, int bytes, Callback<Long> done) {
      other.work(new byte[bytes], done);
    }
  }

  /** Smaller pieces would make the collector thrash until the JVM is lost for its silence. */
  private static void fillHeap() {
    while (true) {
      LEAK.add(new byte[200_000]);
    }
  }

  /** Takes the length of the message to chare 0, and of that to chare 1. */
  @Override
  public Long run(Job job) {
    if (TROUBLE.equals("setup")) {
      fillHeap();
    }
    ChareArray<Part> parts = job.createArray(Part.class, Shape.of(2), index -> new PartChare());
    long sum = 0;
    for (int to = 0; to < 2; to++) {
      Part sender = parts.at(1 - to);
      Part receiver = parts.at(to);
      int bytes = Integer.parseInt(job.arguments().get(to));
      sum += job.<Long>ask(done -> sender.sendTo(receiver, bytes, done)).join();
    }
    return sum;
  }
}
