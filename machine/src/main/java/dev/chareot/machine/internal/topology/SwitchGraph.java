package dev.chareot.machine.internal.topology;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Named switches, and the cables between them. Cable {@code c} is link {@code 2c} upwards, from the
 * child, and link {@code 2c + 1} downwards.
 */
public final class SwitchGraph {
  static final int UNREACHABLE = Short.MAX_VALUE;

  /**
   * A switch.
   *
   * @param speed that of the links to its children, over an ordinary link's
   * @param children the numbers of the switches below it
   */
  public record Switch(String name, double speed, List<Integer> children) {}

  private final List<Switch> switches;
  private final int[] endOfLink;
  private final int[][] linksOut;

  public SwitchGraph(List<Switch> switches) {
    this.switches = List.copyOf(switches);
    endOfLink = new int[2 * switches.stream().mapToInt(each -> each.children().size()).sum()];
    List<IntStream.Builder> out =
        Stream.generate(IntStream::builder).limit(switches.size()).toList();
    int link = 0;
    for (int parent = 0; parent < switches.size(); parent++) {
      for (int child : switches.get(parent).children()) {
        out.get(child).add(link);
        endOfLink[link++] = parent;
        out.get(parent).add(link);
        endOfLink[link++] = child;
      }
    }
    linksOut = out.stream().map(links -> links.build().toArray()).toArray(int[][]::new);
  }

  /** For each switch, the lowest number among those that it is joined to in any way. */
  public int[] components() {
    int[] component = new int[size()];
    short[] distances = unreached();
    for (int first = 0; first < size(); first++) {
      if (distances[first] == UNREACHABLE) {
        for (int member : search(new int[] {first}, distances)) {
          component[member] = first;
        }
      }
    }
    return component;
  }

  int size() {
    return switches.size();
  }

  int links() {
    return endOfLink.length;
  }

  Switch at(int number) {
    return switches.get(number);
  }

  /** The switch that a link leads to. */
  int end(int link) {
    return endOfLink[link];
  }

  /** The caller must not change it. */
  int[] linksOut(int number) {
    return linksOut[number];
  }

  /** A link's speed, which is that of the switch at its upper end. */
  double speed(int link) {
    return at(end(link - link % 2)).speed();
  }

  /** Each switch's hops to the nearest of the given ones, or {@link #UNREACHABLE}. */
  short[] distancesTo(int[] targets) {
    short[] distances = unreached();
    search(targets, distances);
    return distances;
  }

  private short[] unreached() {
    short[] distances = new short[size()];
    Arrays.fill(distances, (short) UNREACHABLE);
    return distances;
  }

  /** Searches breadth first from different switches, and returns those that it reaches. */
  private int[] search(int[] starts, short[] distances) {
    int[] queue = Arrays.copyOf(starts, size());
    int reached = starts.length;
    for (int start : starts) {
      distances[start] = 0;
    }
    for (int at = 0; at < reached; at++) {
      for (int link : linksOut[queue[at]]) {
        if (distances[end(link)] == UNREACHABLE) {
          distances[end(link)] = (short) (distances[queue[at]] + 1);
          queue[reached++] = end(link);
        }
      }
    }
    return Arrays.copyOf(queue, reached);
  }
}
