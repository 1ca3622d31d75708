package dev.chareot.balancers.internal.topo.remapping;

import dev.chareot.balancers.internal.topo.bisection.ProcessorBox;
import dev.chareot.balancers.internal.topo.cost.TopologyShape;
import java.util.ArrayList;
import java.util.List;

/**
 * One round of cuts through the machine, which divides each box of processors into slabs. Those are
 * the next round's boxes, and the last round's are single processors.
 *
 * @param firstSlabs each box's first slab, and after them the number of slabs
 * @param slabOf each processor's slab
 */
record SlabCut(int[] firstSlabs, int[] slabOf) {
  /** The rounds that take the machine's axes one after the other. */
  static List<SlabCut> alongAxes(TopologyShape shape) {
    List<SlabCut> cuts = new ArrayList<>();
    for (int axis = shape.axes() - 1; axis >= 0; axis--) {
      int left = shape.sizes()[axis];
      while (left > 1) {
        // Cores have no line to follow, and are cut a few at a time.
        int slabs = axis == TopologyShape.CORES ? leastFactor(left) : left;
        left /= slabs;
        cuts.add(even(shape.machine().processors(), slabs, left * shape.strides()[axis]));
      }
    }
    return cuts;
  }

  /** The rounds that halve each box where it is dearest to cross: between hosts or switches. */
  static List<SlabCut> byHalves(TopologyShape shape) {
    List<SlabCut> cuts = new ArrayList<>();
    int processors = shape.machine().processors();
    List<ProcessorBox> boxes = List.of(ProcessorBox.whole(shape));
    while (boxes.size() < processors) {
      List<ProcessorBox> slabs = new ArrayList<>();
      int[] firstSlabs = new int[boxes.size() + 1];
      for (int box = 0; box < boxes.size(); box++) {
        addHalves(boxes.get(box), slabs);
        firstSlabs[box + 1] = slabs.size();
      }
      int[] slabOf = new int[processors];
      for (int slab = 0; slab < slabs.size(); slab++) {
        for (int processor : slabs.get(slab).members()) {
          slabOf[processor] = slab;
        }
      }
      cuts.add(new SlabCut(firstSlabs, slabOf));
      boxes = slabs;
    }
    return cuts;
  }

  int boxes() {
    return firstSlabs.length - 1;
  }

  int slabs() {
    return firstSlabs[boxes()];
  }

  int slabsIn(int box) {
    return firstSlabs[box + 1] - firstSlabs[box];
  }

  /** The lowest processor of each slab. */
  int[] lowestProcessors() {
    int[] lowest = new int[slabs()];
    for (int processor = slabOf.length - 1; processor >= 0; processor--) {
      lowest[slabOf[processor]] = processor;
    }
    return lowest;
  }

  private static void addHalves(ProcessorBox box, List<ProcessorBox> slabs) {
    if (box.processors() == 1) {
      slabs.add(box);
    } else {
      ProcessorBox.Halves halves = box.halves();
      slabs.add(halves.lower());
      slabs.add(halves.upper());
    }
  }

  /** Cuts every box into as many slabs, each of {@code stride} consecutive processors. */
  private static SlabCut even(int processors, int slabs, int stride) {
    int[] firstSlabs = new int[processors / stride / slabs + 1];
    for (int box = 0; box < firstSlabs.length; box++) {
      firstSlabs[box] = box * slabs;
    }
    int[] slabOf = new int[processors];
    for (int processor = 0; processor < processors; processor++) {
      slabOf[processor] = processor / stride;
    }
    return new SlabCut(firstSlabs, slabOf);
  }

  private static int leastFactor(int number) {
    int factor = 2;
    while (number % factor != 0) {
      factor++;
    }
    return factor;
  }
}
