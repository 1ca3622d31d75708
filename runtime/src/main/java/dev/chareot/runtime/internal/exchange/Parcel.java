package dev.chareot.runtime.internal.exchange;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** The words from one JVM to another in an exchange, which are read once, from the first on. */
public final class Parcel {
  private final int sender;
  private final int receiver;
  private final long[] words;
  private final int end;
  private int next;

  Parcel(int sender, int receiver, long[] words, int start, int end) {
    this.sender = sender;
    this.receiver = receiver;
    this.words = words;
    this.next = start;
    this.end = end;
  }

  /**
   * Reads a word from the parcel of each of some senders in turn. So it sorts out the answers to
   * questions that went to those JVMs, if each has answered in order.
   */
  public static long[] inTurn(List<Parcel> parcels, int[] senders) {
    Parcel[] bySender =
        new Parcel[parcels.isEmpty() ? 0 : parcels.get(parcels.size() - 1).sender + 1];
    parcels.forEach(parcel -> bySender[parcel.sender] = parcel);
    long[] answers = new long[senders.length];
    Arrays.setAll(answers, question -> bySender[senders[question]].next());
    return answers;
  }

  /** Adds the parcels of a frame to a list. They keep the frame's array. */
  static void unpack(long[] frame, List<Parcel> parcels) {
    for (int at = 0; at < frame.length; ) {
      long head = frame[at++];
      int ends = Words.high(head);
      parcels.add(new Parcel(ends >>> Character.SIZE, (char) ends, frame, at, at + (int) head));
      at += (int) head;
    }
  }

  void packInto(Words frame) {
    frame.add(Words.pair(sender << Character.SIZE | receiver, end - next));
    frame.add(words, next, end - next);
  }

  public int sender() {
    return sender;
  }

  public int receiver() {
    return receiver;
  }

  public boolean hasNext() {
    return next < end;
  }

  public long next() {
    return words[Objects.checkIndex(next++, end)];
  }

  public int nextInt() {
    return (int) next();
  }

  public double nextDouble() {
    return Double.longBitsToDouble(next());
  }
}
