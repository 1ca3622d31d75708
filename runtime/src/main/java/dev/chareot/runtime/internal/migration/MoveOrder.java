package dev.chareot.runtime.internal.migration;

import dev.chareot.runtime.internal.model.ChareAddress;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * One chare's move.
 *
 * @param host the worker that reported the chare
 * @param origin the processor that the chare was on then
 * @param worker where it is to run: the processor's own worker or, for a loan, another of that JVM
 */
public record MoveOrder(ChareAddress chare, int host, int origin, int processor, int worker) {
  /** Sorts orders by the workers that are to carry them out. */
  public static Map<Integer, List<MoveOrder>> byHost(List<MoveOrder> orders) {
    Map<Integer, List<MoveOrder>> byHost = new HashMap<>();
    for (MoveOrder order : orders) {
      byHost.computeIfAbsent(order.host(), first -> new ArrayList<>()).add(order);
    }
    return byHost;
  }
}
