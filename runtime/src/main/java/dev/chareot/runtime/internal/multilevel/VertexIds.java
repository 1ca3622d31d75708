package dev.chareot.runtime.internal.multilevel;

/**
 * Names vertices across JVMs. An id holds the JVM that has the vertex, and below that a number that
 * no other vertex of the graph has. So a JVM's ids are one run in the order of all ids.
 */
public final class VertexIds {
  /** The most JVMs that ids, and the parcels of an exchange, can tell apart. */
  public static final int MOST_JVMS = 65_535;

  /** The numbers that each JVM may give out. */
  private static final int INDEX_BITS = 31;

  private static final int NUMBER_BITS = 47;
  private static final long NUMBER_MASK = (1L << NUMBER_BITS) - 1;

  /** The indices from here on stand for processors, and those below for chares. */
  private static final int FIRST_PROCESSOR = 1 << (INDEX_BITS - 1);

  /** Tiles are numbered as by a JVM that no run has. */
  private static final long TILES = NUMBER_MASK >> INDEX_BITS << INDEX_BITS;

  private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

  private VertexIds() {}

  public static long ofChare(int jvm, int index) {
    return heldBy(jvm, (long) jvm << INDEX_BITS | index);
  }

  /** The vertex for all that is pinned to a processor of a JVM. */
  public static long ofProcessor(int jvm, int processor) {
    return ofChare(jvm, FIRST_PROCESSOR + processor);
  }

  /** The processor of an id from {@link #ofProcessor}. */
  public static int processorOf(long id) {
    return (int) (id & (FIRST_PROCESSOR - 1));
  }

  static long ofTile(int tile, int jvms) {
    return heldBy(Math.floorMod(mix(tile, 0), jvms), TILES | tile);
  }

  /** The number of an id from {@link #ofTile}, or -1 for any other id. */
  static int tileOf(long id) {
    return (id & TILES) == TILES ? (int) (id & Integer.MAX_VALUE) : -1;
  }

  /** The id of the same vertex in another JVM. */
  static long heldBy(int jvm, long id) {
    return (long) jvm << NUMBER_BITS | (id & NUMBER_MASK);
  }

  public static int holderOf(long id) {
    return (int) (id >>> NUMBER_BITS);
  }

  /** A number that looks random, and is the same in every JVM. */
  public static long mix(long value, long salt) {
    long mixed = (value + salt * GOLDEN_RATIO) * GOLDEN_RATIO;
    mixed = (mixed ^ mixed >>> Integer.SIZE) * GOLDEN_RATIO;
    return mixed ^ mixed >>> Integer.SIZE;
  }
}
