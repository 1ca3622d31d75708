package dev.chareot.machine;

/** Adds up the bytes that cross each directed link of a machine. Not thread-safe. */
public final class LinkLoads {
  private final Machine machine;
  private final double[] bytesOnLink;

  /** Starts with every link idle. */
  public LinkLoads(Machine machine) {
    this.machine = machine;
    bytesOnLink = new double[machine.links()];
  }

  /** Adds bytes to every link on the route from one processor to another. */
  public void add(int fromProcessor, int toProcessor, double bytes) {
    machine.route(fromProcessor, toProcessor, link -> bytesOnLink[link] += bytes);
  }

  /** The bytes on one link, numbered as by {@link Machine#route}. */
  public double bytesOn(int link) {
    return bytesOnLink[link];
  }

  /** The bytes on the busiest link in one direction; 0 if nothing has left its node. */
  public double maxLinkBytes() {
    double most = 0;
    for (double bytes : bytesOnLink) {
      most = Math.max(most, bytes);
    }
    return most;
  }

  /** The bytes on all links together, which is the sum over messages of bytes times hops. */
  public double hopBytes() {
    double sum = 0;
    for (double bytes : bytesOnLink) {
      sum += bytes;
    }
    return sum;
  }
}
