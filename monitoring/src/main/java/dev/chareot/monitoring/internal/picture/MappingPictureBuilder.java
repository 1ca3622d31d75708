package dev.chareot.monitoring.internal.picture;

import dev.chareot.balancers.LoadGraph;
import dev.chareot.balancers.Mapping;
import dev.chareot.machine.LinkLoads;
import dev.chareot.machine.Machine;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Builds the pictures of mappings on one machine. It is for one thread at a time. */
public final class MappingPictureBuilder {
  private static final int HEAVIEST = 20;
  private static final int MOST_PROCESSORS_DRAWN = 131_072;
  private static final int MOST_CHARES_LISTED = 65_536;
  private static final int MOST_LISTED_PER_PROCESSOR = 256;

  /** Longer routes share the last entry of the histogram. */
  private static final int MOST_HOPS = 64;

  private final Machine machine;
  private @Nullable NodePorts ports;

  public MappingPictureBuilder(Machine machine) {
    this.machine = machine;
  }

  /** Builds a picture, given functions for each chare's load and name. */
  public MappingPicture build(
      LoadGraph graph, Mapping mapping, IntToDoubleFunction load, IntFunction<String> name) {
    ProcessorTraffic traffic = new ProcessorTraffic(graph, mapping, machine.processors());
    LinkLoads links = new LinkLoads(machine);
    traffic.forEach(links::add);
    double[] loads = IntStream.range(0, graph.chares()).mapToDouble(load).toArray();
    int[] byLoad = descending(loads);
    List<MappingPicture.HeavyChare> heaviest =
        Arrays.stream(byLoad)
            .limit(HEAVIEST)
            .mapToObj(
                chare ->
                    new MappingPicture.HeavyChare(
                        name.apply(chare), mapping.processorOf(chare), (float) loads[chare]))
            .toList();
    return new MappingPicture(
        graph.chares(),
        Arrays.stream(loads).sum() / machine.processors(),
        bytesByHops(traffic),
        heaviest,
        busiest(links),
        machine.processors() > MOST_PROCESSORS_DRAWN
            ? null
            : map(mapping, loads, byLoad, name, ports().bytes(traffic, links)));
  }

  private NodePorts ports() {
    if (ports == null) {
      ports = NodePorts.of(machine);
    }
    return ports;
  }

  private float[] bytesByHops(ProcessorTraffic traffic) {
    double[] sums = new double[MOST_HOPS + 1];
    traffic.forEach(
        (from, to, bytes) -> sums[Math.min(MOST_HOPS, machine.hops(from, to))] += bytes);
    int longest = IntStream.range(0, sums.length).filter(hops -> sums[hops] > 0).max().orElse(-1);
    return FloatArrays.of(longest + 1, hops -> sums[hops]);
  }

  private List<MappingPicture.BusyLink> busiest(LinkLoads links) {
    double[] bytes = IntStream.range(0, machine.links()).mapToDouble(links::bytesOn).toArray();
    return Arrays.stream(descending(bytes))
        .limit(HEAVIEST)
        .filter(link -> bytes[link] > 0)
        .mapToObj(link -> new MappingPicture.BusyLink(machine.describeLink(link), bytes[link]))
        .toList();
  }

  private MappingPicture.MachineMap map(
      Mapping mapping, double[] loads, int[] byLoad, IntFunction<String> name, float[] portBytes) {
    float[] processorLoads = new float[machine.processors()];
    int[] counts = new int[machine.processors()];
    for (int chare = 0; chare < loads.length; chare++) {
      processorLoads[mapping.processorOf(chare)] += (float) loads[chare];
      counts[mapping.processorOf(chare)]++;
    }
    int listed = listedPerProcessor(counts);
    int[] chares = byProcessor(mapping, byLoad, counts, listed);
    float[] chareLoads = FloatArrays.of(chares.length, i -> loads[chares[i]]);
    List<String> names = Arrays.stream(chares).mapToObj(name).toList();
    return new MappingPicture.MachineMap(
        processorLoads, portBytes, counts, listed, names, chareLoads);
  }

  private static int listedPerProcessor(int[] counts) {
    int listed = MOST_LISTED_PER_PROCESSOR;
    while (listed > 1 && listedInAll(counts, listed) > MOST_CHARES_LISTED) {
      listed /= 2;
    }
    return listed;
  }

  private static int listedInAll(int[] counts, int listed) {
    return Arrays.stream(counts).map(count -> Math.min(count, listed)).sum();
  }

  /** The heaviest chares of each processor in turn. */
  private static int[] byProcessor(Mapping mapping, int[] byLoad, int[] counts, int listed) {
    int[] starts = new int[counts.length + 1];
    for (int processor = 0; processor < counts.length; processor++) {
      starts[processor + 1] = starts[processor] + Math.min(counts[processor], listed);
    }
    int[] chares = new int[starts[counts.length]];
    int[] next = starts.clone();
    for (int chare : byLoad) {
      int processor = mapping.processorOf(chare);
      if (next[processor] < starts[processor + 1]) {
        chares[next[processor]++] = chare;
      }
    }
    return chares;
  }

  /** The indexes of non-negative values, from the largest value down, compared as floats. */
  private static int[] descending(double[] values) {
    // Non-negative floats sort as their bits do, so a value and its index can be sorted as one
    // long.
    long[] keys = new long[values.length];
    Arrays.setAll(keys, i -> (long) ~Float.floatToIntBits((float) values[i]) << Integer.SIZE | i);
    Arrays.sort(keys);
    return Arrays.stream(keys).mapToInt(key -> (int) key).toArray();
  }
}
