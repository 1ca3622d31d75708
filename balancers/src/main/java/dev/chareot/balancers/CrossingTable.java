package dev.chareot.balancers;

/** What a byte costs between two different JVMs, in hops. */
sealed interface CrossingTable {
  int jvms();

  double between(int from, int to);

  /** A cost for each pair. */
  record ByPair(double[][] costs) implements CrossingTable {
    @Override
    public int jvms() {
      return costs.length;
    }

    @Override
    public double between(int from, int to) {
      return costs[from][to];
    }
  }

  /** One cost within a host and one between hosts, in memory that grows only with the JVMs. */
  record ByHost(int[] hostOfJvm, double withinHost, double betweenHosts) implements CrossingTable {
    @Override
    public int jvms() {
      return hostOfJvm.length;
    }

    @Override
    public double between(int from, int to) {
      return hostOfJvm[from] == hostOfJvm[to] ? withinHost : betweenHosts;
    }
  }
}
