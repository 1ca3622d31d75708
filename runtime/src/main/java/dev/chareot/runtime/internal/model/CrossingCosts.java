package dev.chareot.runtime.internal.model;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What a byte between two JVMs really costs, in hops of the named machine.
 *
 * @param hosts that of each JVM
 */
public record CrossingCosts(List<String> hosts, double withinHost, double betweenHosts) {
  /** The number of each JVM's host, which is that of the host's first JVM. */
  public int[] hostOfJvm() {
    Map<String, Integer> numbers = new HashMap<>();
    int[] hostOfJvm = new int[hosts.size()];
    Arrays.setAll(hostOfJvm, jvm -> numbers.computeIfAbsent(hosts.get(jvm), first -> jvm));
    return hostOfJvm;
  }
}
