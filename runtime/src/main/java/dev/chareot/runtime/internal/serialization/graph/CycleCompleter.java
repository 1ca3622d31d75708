package dev.chareot.runtime.internal.serialization.graph;

import dev.chareot.runtime.internal.model.UnreadableException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Does the {@link CycleCompletion}s of a cycle's objects, once all of them are linked. */
final class CycleCompleter {
  /** One key's hash code may depend on another table, so rehashing is repeated until it settles. */
  private static final int MAX_ROUNDS = 64;

  private final List<Pending> pending = new ArrayList<>();
  private final Map<Integer, TypeSerializer> substitutes = new HashMap<>();
  private boolean newSubstitutes;

  private record Pending(int number, Object object, CycleCompletion completion) {}

  void add(int number, Object object, @Nullable CycleCompletion completion) {
    if (completion != null) {
      pending.add(new Pending(number, object, completion));
    }
  }

  /** Completes the cycle whose first object has this number. */
  @SuppressWarnings("ReferenceEquality") // The cycle refers to this very object.
  void completeFrom(int head) {
    int first = pending.size();
    while (first > 0 && pending.get(first - 1).number() >= head) {
      first--;
    }
    List<Pending> cycle = pending.subList(first, pending.size());
    // A key may not be ready until its own readObject has run, so a failure counts only after that.
    boolean allIndexed = rehash(cycle) == null;
    for (Pending each : cycle) {
      if (!allIndexed) {
        // Its keys come before it, and the hook or upgrade of its owner comes after it.
        rehash(List.of(each));
      }
      if (each.completion().finish(each.object()) != each.object()) {
        throw new UnreadableException(
            "readResolve replaced a " + each.object().getClass().getName() + " that is in a cycle");
      }
    }
    RuntimeException failure = rehash(cycle);
    if (failure != null) {
      throw failure;
    }
    cycle.forEach(this::noteSubstitute);
    cycle.clear();
  }

  private static @Nullable RuntimeException rehash(List<Pending> cycle) {
    for (int round = 0; round < MAX_ROUNDS; round++) {
      boolean changed = false;
      RuntimeException failure = null;
      for (Pending each : cycle) {
        try {
          changed |= each.completion().rehash();
        } catch (RuntimeException notReady) {
          failure = notReady;
        }
      }
      if (!changed) {
        return failure;
      }
    }
    return new UnreadableException("the hash codes of the keys in a cycle keep changing");
  }

  private void noteSubstitute(Pending done) {
    TypeSerializer substitute = done.completion().substitute();
    if (substitute != null) {
      newSubstitutes |= substitutes.putIfAbsent(done.number(), substitute) == null;
    }
  }

  TypeSerializer serializerFor(int number, TypeSerializer usual) {
    return substitutes.isEmpty() ? usual : substitutes.getOrDefault(number, usual);
  }

  /** Whether the series should be read again, because some object needs another class. */
  boolean takeNewSubstitutes() {
    boolean found = newSubstitutes;
    newSubstitutes = false;
    return found;
  }

  void reset() {
    pending.clear();
    substitutes.clear();
    newSubstitutes = false;
  }
}
