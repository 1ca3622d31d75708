package dev.chareot.runtime.internal.balancing;

import dev.chareot.runtime.internal.naming.Address;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Predicts the next phase's measured loads. Cores differ in speed from one second to the next, and
 * a strategy that chased that would unbalance the next phase. So a chare's load is averaged with
 * its past while it stays within what noise can explain, and taken as it is when it does not.
 */
final class Forecast {
  /** A load that changes by more than this factor, against the others, has really changed. */
  private static final double NOISE = 1.3;

  /** The weight of the latest phase. */
  private static final double LATEST = 0.4;

  /** Each chare's forecast, as a share of the total, so that a change in every load is no news. */
  private Map<Address, Double> shares = Map.of();

  /**
   * The loads to balance on.
   *
   * @param chares the chares of the first loads; any further ones are background
   */
  double[] next(List<Address> chares, double[] seen) {
    double total = Arrays.stream(seen).sum();
    double[] loads = seen.clone();
    Map<Address, Double> updated = new HashMap<>();
    for (int i = 0; total > 0 && i < chares.size(); i++) {
      double past = total * shares.getOrDefault(chares.get(i), seen[i] / total);
      if (seen[i] < past * NOISE && past < seen[i] * NOISE) {
        loads[i] = LATEST * seen[i] + (1 - LATEST) * past;
      }
      updated.put(chares.get(i), loads[i] / total);
    }
    shares = updated;
    return loads;
  }
}
