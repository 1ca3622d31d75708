package dev.chareot.runtime.internal.exchange;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one JVM has for the others, and for itself, in an exchange. */
public final class Outgoing {
  private final @Nullable Words[] byJvm;

  public Outgoing(int jvms) {
    byJvm = new Words[jvms];
  }

  public Words to(int jvm) {
    Words words = byJvm[jvm];
    if (words == null) {
      words = new Words();
      byJvm[jvm] = words;
    }
    return words;
  }

  /** The parcels, in the order of their receivers. */
  public List<Parcel> parcelsFrom(int sender) {
    List<Parcel> parcels = new ArrayList<>();
    for (int jvm = 0; jvm < byJvm.length; jvm++) {
      Words words = byJvm[jvm];
      if (words != null && words.size() > 0) {
        parcels.add(new Parcel(sender, jvm, words.toArray(), 0, words.size()));
      }
    }
    return parcels;
  }
}
