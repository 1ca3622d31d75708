package dev.chareot.runtime.internal.measurement;

import dev.chareot.runtime.internal.model.ChareAddress;
import java.util.List;

/** What a balancing moved, and how long the chares were held for it. */
public record BalancingCost(List<Departure> departures, double balanceMs) {
  public static final BalancingCost FREE = new BalancingCost(List.of(), 0);

  /** A chare that moved, the processor that it left, and its size. */
  public record Departure(ChareAddress chare, int processor, long bytes) {}

  public int migrations() {
    return departures.size();
  }

  long migrationBytes() {
    return departures.stream().mapToLong(Departure::bytes).sum();
  }
}
