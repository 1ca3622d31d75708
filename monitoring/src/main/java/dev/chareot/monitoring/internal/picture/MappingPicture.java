package dev.chareot.monitoring.internal.picture;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The data that the page draws for one step under one mapping.
 *
 * @param chares how many there are
 * @param bytesByHops entry h is the bytes that travel h hops
 * @param map null for a machine that is too large to draw
 */
public record MappingPicture(
    int chares,
    double meanLoad,
    float[] bytesByHops,
    List<HeavyChare> heaviestChares,
    List<BusyLink> busiestLinks,
    @Nullable MachineMap map) {
  private static final int BYTES_PER_FIGURE = 8;
  private static final int BYTES_PER_NAME = 60;

  record HeavyChare(String name, int processor, float load) {}

  record BusyLink(String name, double bytes) {}

  /**
   * What is on each processor and link.
   *
   * @param portBytes for each node, the bytes out of each of its {@link NodePorts}
   * @param chareCounts by processor
   * @param listed the most chares that are listed for one processor
   * @param chareNames processor by processor, the heaviest first
   */
  record MachineMap(
      float[] loads,
      float[] portBytes,
      int[] chareCounts,
      int listed,
      List<String> chareNames,
      float[] chareLoads) {}

  /** A copy without the lists of chares. */
  public MappingPicture withoutChares() {
    MachineMap bare =
        map == null
            ? null
            : new MachineMap(map.loads(), map.portBytes(), new int[0], 0, List.of(), new float[0]);
    return new MappingPicture(chares, meanLoad, bytesByHops, List.of(), busiestLinks, bare);
  }

  /** An estimate of the picture's size, in memory or as text. */
  public long roughBytes() {
    return map == null
        ? 0
        : (long) BYTES_PER_FIGURE * (map.loads().length + map.portBytes().length)
            + (long) BYTES_PER_NAME * map.chareNames().size();
  }
}
