package dev.chareot.apps.internal.md.input.forcefield;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Parameters by a chain of atom types, which matches in either direction. */
final class TypeTable<T> {
  private static final String WILDCARD = "X";

  private final Map<List<String>, T> entries = new HashMap<>();
  private final List<String> patterns;

  /** Takes the places that wildcards may have, best match first, such as {@code "X..X"}. */
  TypeTable(String... wildcardPatterns) {
    patterns = List.of(wildcardPatterns);
  }

  void put(List<String> types, T value) {
    entries.put(List.copyOf(types), value);
    entries.put(reversed(types), value);
  }

  @Nullable T exactly(List<String> types) {
    return entries.get(types);
  }

  @Nullable T bestMatch(List<String> types) {
    T match = exactly(types);
    for (int index = 0; match == null && index < patterns.size(); index++) {
      match = exactly(masked(types, patterns.get(index)));
      if (match == null) {
        match = exactly(masked(reversed(types), patterns.get(index)));
      }
    }
    return match;
  }

  private static List<String> masked(List<String> types, String pattern) {
    List<String> masked = new ArrayList<>(types);
    for (int place = 0; place < pattern.length(); place++) {
      if (pattern.charAt(place) != '.') {
        masked.set(place, WILDCARD);
      }
    }
    return masked;
  }

  static List<String> reversed(List<String> types) {
    List<String> reversed = new ArrayList<>(types);
    Collections.reverse(reversed);
    return reversed;
  }
}
