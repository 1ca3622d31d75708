package dev.chareot.balancers.internal.topo.bisection;

import dev.chareot.balancers.Mapping;
import dev.chareot.balancers.internal.topo.cost.Graph;
import dev.chareot.balancers.internal.topo.cost.Model;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Halves the machine and its chares together, round by round, until each box is one processor.
 *
 * <p>Within a round, the next region to split is the one most attached to those already split. Its
 * halves then face the same way as theirs, where regions split far apart would disagree.
 */
public final class RecursiveBisection {
  private record Waiting(Region region, double attachment) implements Comparable<Waiting> {
    @Override
    public int compareTo(Waiting other) {
      return Double.compare(other.attachment, attachment);
    }
  }

  private final Model model;
  private final Splitter splitter;
  private final Region[] regionOf;
  private final CutFramer framer;

  private RecursiveBisection(Model model, Splitter splitter) {
    this.model = model;
    this.splitter = splitter;
    regionOf = new Region[model.chares()];
    framer = new CutFramer(model, regionOf);
  }

  /** A mapping from the traffic alone, with several tries at each cut; empty if time ran out. */
  public static Optional<Mapping> byTraffic(Model model, int tries, SplittableRandom random) {
    return new RecursiveBisection(model, new MultilevelSplitter(model.problem(), tries, random))
        .map();
  }

  /** A mapping from the coordinates; empty if there are none or time ran out. */
  public static Optional<Mapping> byCoordinates(Model model) {
    return CoordinateSplitter.of(model).flatMap(s -> new RecursiveBisection(model, s).map());
  }

  private Optional<Mapping> map() {
    List<Region> round = List.of(wholeMachine());
    while (!round.isEmpty()) {
      round = splitAll(round);
      if (model.problem().outOfTime()) {
        return Optional.empty();
      }
    }
    return Optional.of(
        Mapping.of(Arrays.stream(regionOf).mapToInt(r -> r.box.firstProcessor()).toArray()));
  }

  /** A pinned chare has a region of its own from the start, so it pulls on its neighbours. */
  private Region wholeMachine() {
    int[] all = IntStream.range(0, model.chares()).toArray();
    int[] pinned = select(all, model::isPinned);
    for (int chare : pinned) {
      Box home = Box.single(model.shape(), model.problem().current().processorOf(chare));
      regionOf[chare] = new Region(home, new int[0], new int[0]);
    }
    return settle(Box.whole(model.shape()), select(all, chare -> !model.isPinned(chare)), pinned);
  }

  private List<Region> splitAll(List<Region> round) {
    List<Region> halves = new ArrayList<>();
    PriorityQueue<Waiting> queue = new PriorityQueue<>();
    round.forEach(region -> region.due = region.chares.length > 0 && region.box.processors() > 1);
    for (Region first : round) {
      queue.add(new Waiting(first, 0));
      while (!queue.isEmpty() && !model.problem().outOfTime()) {
        Region region = queue.remove().region();
        if (region.due) {
          region.due = false;
          attachNeighbours(region, queue);
          split(region, halves);
        }
      }
    }
    return halves;
  }

  private void attachNeighbours(Region region, PriorityQueue<Waiting> queue) {
    Graph sketch = model.traffic().sketch();
    Set<Region> touched = new LinkedHashSet<>();
    for (int chare : region.chares) {
      for (int arc = sketch.starts()[chare]; arc < sketch.starts()[chare + 1]; arc++) {
        Region other = regionOf[sketch.neighbours()[arc]];
        if (other.due) {
          other.attachment += sketch.weights()[arc];
          touched.add(other);
        }
      }
    }
    touched.forEach(other -> queue.add(new Waiting(other, other.attachment)));
  }

  private void split(Region region, List<Region> halves) {
    int axis = region.box.cutAxis();
    byte[] sides = sides(region, axis);
    for (int side = 0; side < 2; side++) {
      Box box = region.box.half(axis, side);
      int[] pinned = select(region.pinned, chare -> box.overlaps(regionOf[chare].box, axis));
      halves.add(settle(box, onSide(region.chares, sides, side), pinned));
    }
  }

  /** Chares that can each have a processor in one half stay together there. */
  private byte[] sides(Region region, int axis) {
    Cut cut = framer.frame(region, axis);
    if (region.pinned.length > 0 || cut.size() > region.box.half(axis, 0).processors()) {
      return splitter.split(cut, region.chares, axis);
    }
    byte[] sides = new byte[cut.size()];
    Arrays.fill(sides, (byte) (Arrays.stream(cut.pulls()).sum() < 0 ? 1 : 0));
    return sides;
  }

  private Region settle(Box box, int[] chares, int[] pinned) {
    Region region = new Region(box, chares, pinned);
    for (int chare : chares) {
      regionOf[chare] = region;
    }
    return region;
  }

  private static int[] onSide(int[] chares, byte[] sides, int side) {
    int[] chosen = new int[chares.length];
    int count = 0;
    for (int vertex = 0; vertex < chares.length; vertex++) {
      if (sides[vertex] == side) {
        chosen[count++] = chares[vertex];
      }
    }
    return Arrays.copyOf(chosen, count);
  }

  private static int[] select(int[] chares, IntPredicate test) {
    return chares.length == 0 ? chares : Arrays.stream(chares).filter(test).toArray();
  }
}
