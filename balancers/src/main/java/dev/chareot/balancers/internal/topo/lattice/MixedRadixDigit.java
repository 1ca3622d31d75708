package dev.chareot.balancers.internal.topo.lattice;

import dev.chareot.balancers.internal.topo.cost.DistanceTable;
import dev.chareot.balancers.internal.topo.cost.TopologyShape;

/**
 * One digit of a mixed-radix numbering. It is part both of a block's index along an axis of the
 * lattice, and of a processor's coordinate along an axis of the machine.
 *
 * @param radix how many values it takes
 * @param stride how far along the machine's axis one step of it goes
 */
record MixedRadixDigit(int latticeAxis, int machineAxis, int radix, int stride) {

  /** The cost of going to the next value. */
  double step() {
    return machineAxis == TopologyShape.CORES ? DistanceTable.BETWEEN_CORES : stride;
  }

  /** The cost of going from the last value back to the first. */
  double wrapCost(TopologyShape shape) {
    return machineAxis == TopologyShape.CORES
        ? DistanceTable.BETWEEN_CORES
        : shape.length(machineAxis, (radix - 1) * stride);
  }
}
