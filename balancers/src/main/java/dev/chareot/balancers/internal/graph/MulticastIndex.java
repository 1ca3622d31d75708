package dev.chareot.balancers.internal.graph;

import dev.chareot.balancers.Multicast;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Finds the multicasts that a chare takes part in. */
public final class MulticastIndex {
  private final List<Multicast> multicasts;
  private final CsrIndex byChare;

  public MulticastIndex(int chares, List<Multicast> multicasts) {
    this.multicasts = multicasts;
    int[][] participants =
        multicasts.stream().map(MulticastIndex::participants).toArray(int[][]::new);
    byChare = CsrIndex.invert(participants, chares);
  }

  private static int[] participants(Multicast multicast) {
    IntStream others = Arrays.stream(multicast.members()).filter(m -> m != multicast.root());
    return IntStream.concat(IntStream.of(multicast.root()), others).toArray();
  }

  /** The multicasts with the chare as root or member, each once. */
  public List<Multicast> touching(int chare) {
    return IntStream.range(0, byChare.size(chare))
        .mapToObj(rank -> multicasts.get(byChare.item(chare, rank)))
        .toList();
  }
}
