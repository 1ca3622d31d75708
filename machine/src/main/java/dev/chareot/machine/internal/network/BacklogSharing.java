package dev.chareot.machine.internal.network;

import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The fast model of contention. Each link works off its own backlog, and a message arrives when the
 * slowest has passed it. A wait on one link is not carried to the next: a message streams over all
 * of them at once.
 *
 * <p>A link has a backlog for each class of size. A message joins its own and every larger one, so
 * that small messages do not queue behind large ones, which they still delay.
 */
final class BacklogSharing implements LinkSharing {
  private static final double[] CLASS_LIMITS = {512, 8 << 10, 128 << 10, CostParameters.UNLIMITED};
  private static final int CLASSES = CLASS_LIMITS.length;

  private static final int LINKS_PER_PAGE = 1024;

  private final NetworkFabric fabric;
  private final NetworkEventQueue events;

  /** When each backlog ends. Pages are made on use, since a huge machine may be nearly idle. */
  private final double[] @Nullable [] pages;

  private final IntConsumer claim = this::claim;
  private double wireBytes;
  private int sizeClass;
  private double passed;

  BacklogSharing(NetworkFabric fabric, NetworkEventQueue events) {
    this.fabric = fabric;
    this.events = events;
    pages = new double[fabric.links() / LINKS_PER_PAGE + 1][];
  }

  @Override
  public void carry(int from, int to, double bytes, double latency, Runnable arrival) {
    wireBytes = fabric.costs().links().wireBytes(bytes);
    sizeClass = 0;
    while (bytes > CLASS_LIMITS[sizeClass]) {
      sizeClass++;
    }
    passed = events.now();
    fabric.path(from, to, claim);
    events.at(passed + latency, arrival);
  }

  private void claim(int link) {
    double seconds = wireBytes / fabric.bandwidth(link);
    if (pages[link / LINKS_PER_PAGE] == null) {
      pages[link / LINKS_PER_PAGE] = new double[LINKS_PER_PAGE * CLASSES];
    }
    double[] freeAt = pages[link / LINKS_PER_PAGE];
    int first = link % LINKS_PER_PAGE * CLASSES;
    int own = first + sizeClass;
    for (int backlog = own; backlog < first + CLASSES; backlog++) {
      freeAt[backlog] = Math.max(freeAt[backlog], events.now()) + seconds;
    }
    passed = Math.max(passed, freeAt[own]);
  }
}
