package dev.chareot.runtime.internal.collectives;

import dev.chareot.runtime.internal.scheduling.Resident;
import java.util.SplittableRandom;

/**
 * Hands a chare that is being inserted a random part of its inserter's weight. See {@link
 * ContributionCounter}.
 */
public final class WeightSplitter {
  private final ContributionWeight kind;
  private final SplittableRandom parts;

  /**
   * Creates a splitter. The first step is part of the seed, because weights that were drawn before
   * a restart must not be drawn again.
   */
  public WeightSplitter(ContributionWeight kind, int worker, int firstStep) {
    this.kind = kind;
    this.parts = new SplittableRandom(((long) firstStep << Integer.SIZE) + worker);
  }

  public void split(Resident inserter, Resident newcomer) {
    long part = parts.nextLong();
    kind.set(inserter, kind.of(inserter) - part);
    kind.set(newcomer, part);
  }
}
