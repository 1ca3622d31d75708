package dev.chareot.runtime.internal.measurement;

/**
 * A hash table of one chare's edges in a bare {@code long[]}: for each, the target and a count of
 * messages, then the bytes. A target is a dense chare's number or, if negative, {@code -1 -
 * processor} for the single chares of a processor.
 */
final class EdgeCounters {
  static final long[] EMPTY = {};

  private static final int FIRST_SLOTS = 4;
  private static final int MAX_PROBES = 8;
  private static final long MAX_MESSAGES = 0xFFFF_FFFFL;
  private static final int HASH_MULTIPLIER = 0x9E3779B1;

  private EdgeCounters() {}

  @FunctionalInterface
  interface Visitor {
    void visit(int target, long bytes, long messages);
  }

  static int singlesOf(int processor) {
    return -1 - processor;
  }

  /** Adds to an edge, and returns the table, which is a new one if it had to grow. */
  static long[] add(long[] table, int target, long bytes, long messages) {
    int slots = table.length / 2;
    int hash = (target * HASH_MULTIPLIER) >>> Integer.numberOfLeadingZeros(slots - 1);
    for (int probe = 0; probe < Math.min(slots, MAX_PROBES); probe++) {
      int at = 2 * ((hash + probe) & (slots - 1));
      long head = table[at];
      if (head == 0 || (int) (head >> Integer.SIZE) == target) {
        long count = Math.min(MAX_MESSAGES, (head & MAX_MESSAGES) + messages);
        table[at] = (long) target << Integer.SIZE | count;
        table[at + 1] += bytes;
        return table;
      }
    }
    return add(grown(table), target, bytes, messages);
  }

  private static long[] grown(long[] table) {
    long[] larger = new long[Math.max(2 * FIRST_SLOTS, 2 * table.length)];
    for (int at = 0; at < table.length; at += 2) {
      if (table[at] != 0) {
        larger =
            add(larger, (int) (table[at] >> Integer.SIZE), table[at + 1], table[at] & MAX_MESSAGES);
      }
    }
    return larger;
  }

  static void forEach(long[] table, Visitor visitor) {
    for (int at = 0; at < table.length; at += 2) {
      if (table[at] != 0) {
        visitor.visit((int) (table[at] >> Integer.SIZE), table[at + 1], table[at] & MAX_MESSAGES);
      }
    }
  }
}
