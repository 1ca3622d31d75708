package dev.chareot.runtime.internal.observation;

import dev.chareot.runtime.internal.invocation.EntryMethod;
import dev.chareot.runtime.internal.model.ChareCollection;
import dev.chareot.runtime.internal.scheduling.LifecycleHook;
import dev.chareot.runtime.observation.WorkerSample.MethodTime;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One worker's calls and time in each entry method and hook. */
final class MethodTimes {
  private final IdentityHashMap<EntryMethod, MethodTotal> ofMethod = new IdentityHashMap<>();
  private final Map<LifecycleHook, Map<ChareCollection, MethodTotal>> ofHook =
      new EnumMap<>(LifecycleHook.class);
  private final List<MethodTotal> all = new ArrayList<>();

  // The last method is cached, because calls come in runs of one method, and even one look-up each
  // would slow the briefest.
  private @Nullable EntryMethod lastMethod;
  private MethodTotal lastTotal = new MethodTotal("");

  static final class MethodTotal {
    private final String name;
    private long calls;
    private double nanos;

    private MethodTotal(String name) {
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

  MethodTotal of(EntryMethod method) {
    if (!method.equals(lastMethod)) {
      lastMethod = method;
      MethodTotal known = ofMethod.get(method);
      lastTotal = known != null ? known : ofMethod.computeIfAbsent(method, this::newTotal);
    }
    return lastTotal;
  }

  MethodTotal of(ChareCollection collection, LifecycleHook hook) {
    return ofHook
        .computeIfAbsent(hook, first -> new IdentityHashMap<>())
        .computeIfAbsent(
            collection, first -> newTotal(first.entryType().getSimpleName() + "." + hook.method()));
  }

  private MethodTotal newTotal(Object name) {
    MethodTotal total = new MethodTotal(name.toString());
    all.add(total);
    return total;
  }

  /** Hands over the figures, and starts afresh. */
  List<MethodTime> drain() {
    List<MethodTime> times = new ArrayList<>();
    for (MethodTotal total : all) {
      if (total.calls > 0) {
        times.add(new MethodTime(total.name, total.calls, Math.round(total.nanos)));
        total.calls = 0;
        total.nanos = 0;
      }
    }
    return List.copyOf(times);
  }
}
