package dev.chareot.runtime.internal.measurement;

import dev.chareot.runtime.internal.model.ChareAddress;
import java.util.List;

/**
 * What a balancing moved, and how long the chares were held for it.
 *
 * @param departures empty if the moves were only counted
 */
public record BalancingCost(
    int migrations, long migrationBytes, List<Departure> departures, double balanceMs) {
  public static final BalancingCost FREE = new BalancingCost(List.of(), 0);

  public BalancingCost(List<Departure> departures, double balanceMs) {
    this(
        departures.size(),
        departures.stream().mapToLong(Departure::bytes).sum(),
        departures,
        balanceMs);
  }

  /** A chare that moved, the processor that it left, and its size. */
  public record Departure(ChareAddress chare, int processor, long bytes) {}
}
