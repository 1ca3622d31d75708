package dev.chareot.balancers.internal.graph;

import dev.chareot.balancers.Multicast;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Finds the multicasts that a chare takes part in. */
public final class MulticastIndex {
  private final List<Multicast> multicasts;
  private final Groups byChare;

  public MulticastIndex(int chares, List<Multicast> multicasts) {
    this.multicasts = multicasts;
    IntStream.Builder participants = IntStream.builder();
    IntStream.Builder owners = IntStream.builder();
    for (int number = 0; number < multicasts.size(); number++) {
      Multicast multicast = multicasts.get(number);
      participants.add(multicast.root());
      owners.add(number);
      for (int member : multicast.members()) {
        if (member != multicast.root()) {
          participants.add(member);
          owners.add(number);
        }
      }
    }
    int[] ownerOf = owners.build().toArray();
    byChare = Groups.byKey(participants.build().toArray(), ownerOf.length, chares);
    int[] items = byChare.items();
    Arrays.setAll(items, i -> ownerOf[items[i]]);
  }

  /** The multicasts with the chare as root or member, each once. */
  public List<Multicast> touching(int chare) {
    return IntStream.range(0, byChare.size(chare))
        .mapToObj(rank -> multicasts.get(byChare.item(chare, rank)))
        .toList();
  }
}
