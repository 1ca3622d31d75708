package dev.chareot.runtime.internal.levels;

import dev.chareot.runtime.internal.measurement.BalancingCost;
import java.util.List;

/**
 * What a plan has moved.
 *
 * @param moves the migrations and the loans
 */
public record MoveCounts(long moves, long migrations, long migrationBytes) {
  public static MoveCounts of(int moves, List<BalancingCost.Departure> departures) {
    return new MoveCounts(
        moves,
        departures.size(),
        departures.stream().mapToLong(BalancingCost.Departure::bytes).sum());
  }

  MoveCounts plus(MoveCounts other) {
    return new MoveCounts(
        moves + other.moves, migrations + other.migrations, migrationBytes + other.migrationBytes);
  }
}
