package dev.chareot.runtime.internal.model;

import java.util.List;

/**
 * What a byte between two JVMs really costs, in hops of the named machine.
 *
 * @param hosts that of each JVM
 */
public record CrossingCosts(List<String> hosts, double withinHost, double betweenHosts) {
  /** The cost from each JVM to each other. */
  public double[][] matrix() {
    double[][] costs = new double[hosts.size()][hosts.size()];
    for (int from = 0; from < costs.length; from++) {
      for (int to = 0; to < costs.length; to++) {
        if (from != to) {
          costs[from][to] = hosts.get(from).equals(hosts.get(to)) ? withinHost : betweenHosts;
        }
      }
    }
    return costs;
  }
}
