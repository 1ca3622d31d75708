package dev.chareot.runtime.internal.levels;

import dev.chareot.runtime.internal.measurement.BalancingCost;
import dev.chareot.runtime.internal.measurement.JvmFigures;
import dev.chareot.runtime.internal.migration.MoveOrder;
import dev.chareot.runtime.internal.model.ChareAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * The moves that a plan has for one JVM's chares.
 *
 * @param departures those of the orders that change a chare's processor
 */
record JvmOrders(List<MoveOrder> orders, List<BalancingCost.Departure> departures) {
  static final JvmOrders NONE = new JvmOrders(List.of(), List.of());

  static JvmOrders of(List<JvmFigures.Movable> chares, int[] processors, int[] workers) {
    List<MoveOrder> orders = new ArrayList<>();
    List<BalancingCost.Departure> departures = new ArrayList<>();
    for (int vertex = 0; vertex < chares.size(); vertex++) {
      JvmFigures.Movable chare = chares.get(vertex);
      if (processors[vertex] != chare.processor() || workers[vertex] != chare.worker()) {
        orders.add(
            new MoveOrder(
                chare.address(),
                chare.worker(),
                chare.processor(),
                processors[vertex],
                workers[vertex]));
      }
      if (processors[vertex] != chare.processor()) {
        departures.add(
            new BalancingCost.Departure(chare.address(), chare.processor(), chare.sizeBytes()));
      }
    }
    return new JvmOrders(orders, departures);
  }

  /** What the orders have come to, given the chares that could not move. */
  MoveCounts counted(Set<ChareAddress> stayed) {
    return MoveCounts.of(
        orders.size() - stayed.size(),
        departures.stream().filter(left -> !stayed.contains(left.chare())).toList());
  }
}
