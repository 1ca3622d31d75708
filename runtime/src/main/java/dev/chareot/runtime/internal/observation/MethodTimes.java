package dev.chareot.runtime.internal.observation;

import dev.chareot.runtime.internal.messaging.EntryMethod;
import dev.chareot.runtime.internal.naming.ChareCollection;
import dev.chareot.runtime.internal.worker.Hook;
import dev.chareot.runtime.observation.WorkerSample.MethodTime;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One worker's calls and time in each entry method and hook. */
final class MethodTimes {
  private final IdentityHashMap<EntryMethod, Tally> ofMethod = new IdentityHashMap<>();
  private final Map<Hook, Map<ChareCollection, Tally>> ofHook = new EnumMap<>(Hook.class);
  private final List<Tally> all = new ArrayList<>();

  // Calls come in runs of one method, and the briefest would feel even one look-up each.
  private @Nullable EntryMethod lastMethod;
  private Tally lastTally = new Tally("");

  static final class Tally {
    private final String name;
    private long calls;
    private double nanos;

    private Tally(String name) {
      this.name = name;
    }

    String name() {
      return name;
    }

    void add(double callNanos) {
      calls++;
      nanos += callNanos;
    }
  }

  Tally of(EntryMethod method) {
    if (!method.equals(lastMethod)) {
      lastMethod = method;
      Tally known = ofMethod.get(method);
      lastTally = known != null ? known : ofMethod.computeIfAbsent(method, this::newTally);
    }
    return lastTally;
  }

  Tally of(ChareCollection collection, Hook hook) {
    return ofHook
        .computeIfAbsent(hook, first -> new IdentityHashMap<>())
        .computeIfAbsent(
            collection,
            first -> newTally(first.entries().type().getSimpleName() + "." + hook.method()));
  }

  private Tally newTally(Object name) {
    Tally tally = new Tally(name.toString());
    all.add(tally);
    return tally;
  }

  /** Hands over the figures, and starts afresh. */
  List<MethodTime> drain() {
    List<MethodTime> times = new ArrayList<>();
    for (Tally tally : all) {
      if (tally.calls > 0) {
        times.add(new MethodTime(tally.name, tally.calls, Math.round(tally.nanos)));
        tally.calls = 0;
        tally.nanos = 0;
      }
    }
    return List.copyOf(times);
  }
}
