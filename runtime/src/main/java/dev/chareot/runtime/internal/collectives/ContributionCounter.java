package dev.chareot.runtime.internal.collectives;

import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.TypeTag;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.OptionalInt;
import java.util.TreeMap;

/**
 * Tells when each of a numbered series of reductions is complete, while members come and go.
 *
 * <p>Each member holds a <em>weight</em>, which it adds to each contribution; a reduction is
 * complete when the weights add up to the total. A member enrolled here holds 1. A member that
 * inserts another hands it a random 64-bit part of its own weight and tells nobody: the sum cannot
 * come out right, but for a chance of 2<sup>-64</sup>, until both have contributed. A member that
 * is deleted gives its weight back from its next reduction on. So it does not matter in what order
 * any of this arrives.
 */
@TypeTag("chareot.reduction-membership")
public final class ContributionCounter {
  @MemberTag(1)
  private final NavigableMap<Integer, Long> changes = new TreeMap<>();

  @MemberTag(2)
  private final Map<Integer, Long> received = new HashMap<>();

  @MemberTag(3)
  private long total;

  @MemberTag(4)
  private int next;

  @MemberTag(5)
  private int firstUntouched;

  /** Adds members, and returns the number of their first reduction: the first not yet begun. */
  public int enrol(long members) {
    changes.merge(firstUntouched, members * ContributionWeight.WHOLE, Long::sum);
    return firstUntouched;
  }

  /**
   * Adds members to every reduction from the first, and counts the contributions that they have
   * already made.
   */
  public void enrolFromStart(long members, int contributed) {
    long weights = members * ContributionWeight.WHOLE;
    changes.merge(0, weights, Long::sum);
    for (int number = 0; number < contributed; number++) {
      add(number, weights);
    }
  }

  public void withdraw(int from, long weight) {
    changes.merge(from, -weight, Long::sum);
  }

  public void add(int number, long weights) {
    received.merge(number, weights, Long::sum);
    firstUntouched = Math.max(firstUntouched, number + 1);
  }

  /** The next reduction in order, if it is complete. It is then forgotten. */
  public OptionalInt pollComplete() {
    while (!changes.isEmpty() && changes.firstKey() <= next) {
      total += changes.pollFirstEntry().getValue();
    }
    return received.remove(next, total) ? OptionalInt.of(next++) : OptionalInt.empty();
  }

  /** The earliest reduction that has begun and is not complete. */
  public OptionalInt unfinished() {
    return received.isEmpty() ? OptionalInt.empty() : OptionalInt.of(next);
  }
}
