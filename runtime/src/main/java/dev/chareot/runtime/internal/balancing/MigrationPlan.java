package dev.chareot.runtime.internal.balancing;

import dev.chareot.balancers.Mapping;
import dev.chareot.runtime.internal.measurement.BalancingCost;
import dev.chareot.runtime.internal.measurement.LoadSnapshot;
import dev.chareot.runtime.internal.migration.MoveOrder;
import dev.chareot.runtime.internal.model.ChareAddress;
import java.util.ArrayList;
import java.util.List;

/**
 * The moves that take a snapshot's chares to their new processors and workers.
 *
 * @param departures those of the orders that change a chare's processor
 * @param ordersInJvms whether it is a plan in levels that moves chares, whose orders stay in their
 *     JVMs
 */
record MigrationPlan(
    List<MoveOrder> orders,
    List<BalancingCost.Departure> departures,
    boolean ordersInJvms,
    PlanningTime time) {
  static MigrationPlan inLevels(boolean movesChares, PlanningTime time) {
    return new MigrationPlan(List.of(), List.of(), movesChares, time);
  }

  static MigrationPlan of(LoadSnapshot snapshot, Mapping target, int[] workers, PlanningTime time) {
    List<MoveOrder> orders = new ArrayList<>();
    List<BalancingCost.Departure> departures = new ArrayList<>();
    for (int vertex = 0; vertex < snapshot.chares().size(); vertex++) {
      ChareAddress chare = snapshot.chares().get(vertex);
      int from = snapshot.mapping().processorOf(vertex);
      int to = target.processorOf(vertex);
      int host = snapshot.workers()[vertex];
      if (to != from || (workers[vertex] != host && !snapshot.graph().isPinned(vertex))) {
        orders.add(new MoveOrder(chare, host, from, to, workers[vertex]));
      }
      if (to != from) {
        departures.add(
            new BalancingCost.Departure(chare, from, snapshot.graph().sizeBytes(vertex)));
      }
    }
    return new MigrationPlan(orders, departures, false, time);
  }

  boolean movesChares() {
    return ordersInJvms || !orders.isEmpty();
  }
}
