package dev.chareot.runtime.soak;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chareot.runtime.JvmLocal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What a soak run promised and what it did. Every chare writes to the one copy. */
@JvmLocal
final class Ledger {
  private final Map<Long, Integer> promised = new HashMap<>();
  private final Map<Long, Set<Object>> receivers = new HashMap<>();
  private final Map<String, Long> contributed = new HashMap<>();
  private final Map<String, Long> reduced = new HashMap<>();
  private final List<String> repeats = new ArrayList<>();

  /** The books as they stand, for a run that rolls back to here. */
  synchronized Ledger copy() {
    Ledger copy = new Ledger();
    copy.promised.putAll(promised);
    receivers.forEach((message, reached) -> copy.receivers.put(message, new HashSet<>(reached)));
    copy.contributed.putAll(contributed);
    copy.reduced.putAll(reduced);
    copy.repeats.addAll(repeats);
    return copy;
  }

  /** Numbers a message that must reach so many of the chares that are sure to exist. */
  synchronized long promise(int deliveries) {
    long message = promised.size();
    promise(message, deliveries);
    return message;
  }

  synchronized void promise(long message, int deliveries) {
    promised.put(message, deliveries);
    receivers.put(message, new HashSet<>());
  }

  /**
   * Notes a delivery.
   *
   * @param optional whether the receiver might rightly have missed it, by coming or going
   */
  synchronized void delivered(long message, Object receiver, boolean optional) {
    if (!receivers.get(message).add(receiver)) {
      repeats.add("message " + message + " reached " + receiver);
    }
    promised.merge(message, optional ? 0 : -1, Integer::sum);
  }

  synchronized void contributed(String reduction, long value) {
    contributed.merge(reduction, value, Long::sum);
  }

  synchronized void reduced(String reduction, long sum) {
    if (reduced.put(reduction, sum) != null) {
      repeats.add(reduction + " completed");
    }
  }

  synchronized void assertBalanced() {
    assertThat(repeats).as("what happened twice").isEmpty();
    assertThat(new HashSet<>(promised.values())).as("deliveries still due").containsExactly(0);
    assertThat(reduced).as("reductions").isNotEmpty().isEqualTo(contributed);
  }
}
