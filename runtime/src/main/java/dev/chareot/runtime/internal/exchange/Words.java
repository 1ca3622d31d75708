package dev.chareot.runtime.internal.exchange;

import java.util.Arrays;

/** A growing array of 64-bit words. */
public final class Words {
  private static final int FIRST_CAPACITY = 8;

  private long[] words = new long[FIRST_CAPACITY];
  private int size;

  /** Two halves in one word, the first of them high. */
  public static long pair(int high, int low) {
    return (long) high << Integer.SIZE | Integer.toUnsignedLong(low);
  }

  public static long pair(int high, float low) {
    return pair(high, Float.floatToRawIntBits(low));
  }

  public static long pair(float high, float low) {
    return pair(Float.floatToRawIntBits(high), low);
  }

  public static int high(long pair) {
    return (int) (pair >> Integer.SIZE);
  }

  public static float highFloat(long pair) {
    return Float.intBitsToFloat(high(pair));
  }

  public static float lowFloat(long pair) {
    return Float.intBitsToFloat((int) pair);
  }

  public Words add(long word) {
    reserve(1);
    words[size++] = word;
    return this;
  }

  public Words addDouble(double value) {
    return add(Double.doubleToRawLongBits(value));
  }

  void add(long[] source, int from, int count) {
    reserve(count);
    System.arraycopy(source, from, words, size, count);
    size += count;
  }

  private void reserve(int count) {
    if (count > words.length - size) {
      words = Arrays.copyOf(words, Math.addExact(size, Math.max(count, size / 2)));
    }
  }

  public int size() {
    return size;
  }

  public long get(int index) {
    return words[index];
  }

  public long[] toArray() {
    return Arrays.copyOf(words, size);
  }
}
