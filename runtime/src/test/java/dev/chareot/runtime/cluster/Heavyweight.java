package dev.chareot.runtime.cluster;

import dev.chareot.runtime.Callback;
import dev.chareot.runtime.Chare;
import dev.chareot.runtime.Job;
import dev.chareot.runtime.Program;
import dev.chareot.runtime.Shape;
import java.util.Arrays;
import java.util.SplittableRandom;

/** Moves a large chare to the last processor and back. */
public record Heavyweight(int bytes) implements Program<Integer> {
  interface Traveller {
    void tour(int hopsLeft, Callback<Integer> checksum);
  }

  static final class TravellerChare extends Chare implements Traveller {
    private final int size;
    private byte[] luggage = {};

    TravellerChare(int size) {
      this.size = size;
    }

    @Override
    protected void onCreate() {
      luggage = contents(size);
    }

    @Override
    public void tour(int hopsLeft, Callback<Integer> checksum) {
      if (hopsLeft == 0) {
        checksum.send(Arrays.hashCode(luggage));
      } else {
        migrateTo(processor() == 0 ? processors() - 1 : 0);
        self(Traveller.class).tour(hopsLeft - 1, checksum);
      }
    }
  }

  public Heavyweight() {
    this(200_000_000);
  }

  static int checksumOf(int size) {
    return Arrays.hashCode(contents(size));
  }

  private static byte[] contents(int size) {
    byte[] contents = new byte[size];
    new SplittableRandom(size).nextBytes(contents);
    return contents;
  }

  @Override
  public Integer run(Job job) {
    Traveller traveller =
        job.createArray(Traveller.class, Shape.of(1), only -> new TravellerChare(bytes)).at(0);
    int checksum = job.<Integer>ask(answer -> traveller.tour(2, answer)).join();
    job.out().println(checksum == checksumOf(bytes) ? "whole" : "damaged");
    return checksum;
  }
}
