package dev.chareot.apps.internal.md.input.forcefield;

import dev.chareot.apps.internal.md.input.text.InputLine;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Parameters of one kind, by their atom types, looked up as NAMD does: an exact entry comes first,
 * and then the first entry with wildcards in the order of the files.
 *
 * <p>An entry that changes an earlier one gives a warning when it is first used. Published force
 * fields repeat hundreds of entries that most systems never need.
 */
final class ParameterTable<T> {
  private static final String ANY_TYPE = "X";
  private static final char ANY_ENDING = '*';
  private static final int TORSION = 4;

  /** The wildcards that a kind of entry may have. */
  enum Wildcards {
    NONE,
    /** X stands for any type. */
    WHOLE_TYPES,
    /** A star stands for the rest of a type's name. */
    ENDINGS;

    boolean isIn(String pattern) {
      return switch (this) {
        case NONE -> false;
        case WHOLE_TYPES -> pattern.equals(ANY_TYPE);
        case ENDINGS -> pattern.indexOf(ANY_ENDING) >= 0;
      };
    }

    boolean matches(String pattern, String type) {
      if (!isIn(pattern)) {
        return pattern.equals(type);
      }
      return this == WHOLE_TYPES
          || type.startsWith(pattern.substring(0, pattern.indexOf(ANY_ENDING)));
    }
  }

  /**
   * The part of an entry that one line defines.
   *
   * @param part which part it defines: a dihedral has one for each multiplicity, and other entries
   *     only one
   * @param values are compared with those of a later line, to see whether that changes anything
   */
  record Definition(InputLine line, int part, Object values) {}

  private static final class Entry<T> {
    final List<String> types;
    final List<Definition> definitions = new ArrayList<>();
    final List<String> pendingWarnings = new ArrayList<>();
    T value;

    Entry(List<String> types, T value) {
      this.types = types;
      this.value = value;
    }
  }

  private final String kind;
  private final Wildcards wildcards;
  private final Consumer<String> warnings;
  private final Map<List<String>, Entry<T>> entries = new HashMap<>();
  private final List<Entry<T>> withWildcards = new ArrayList<>();
  private @Nullable Entry<T> latest;

  ParameterTable(String kind, Wildcards wildcards, Consumer<String> warnings) {
    this.kind = kind;
    this.wildcards = wildcards;
    this.warnings = warnings;
  }

  /**
   * Sets the parameters of a list of atom types. An entry that is replaced keeps its place in the
   * order.
   */
  void put(List<String> types, T value, Definition definition) {
    Entry<T> entry = entries.get(types);
    if (entry == null) {
      entry = new Entry<>(List.copyOf(types), value);
      for (List<String> order : equivalentOrders(types)) {
        entries.put(order, entry);
      }
      if (types.stream().anyMatch(wildcards::isIn)) {
        withWildcards.add(entry);
      }
    } else {
      noteRepeat(entry, definition);
    }
    entry.value = value;
    entry.definitions.removeIf(earlier -> earlier.part() == definition.part());
    entry.definitions.add(definition);
    latest = entry;
  }

  private void noteRepeat(Entry<T> entry, Definition repeat) {
    Definition replaced =
        entry.definitions.stream()
            .filter(old -> old.part() == repeat.part())
            .findAny()
            .orElse(null);
    String start =
        "%s: duplicate %s entry for %s"
            .formatted(repeat.line().place(), kind, String.join(" ", entry.types));
    if (replaced != null && !replaced.values().equals(repeat.values())) {
      entry.pendingWarnings.add(start + "; its values replace those of " + replaced.line().place());
    } else if (replaced == null && !entry.equals(latest)) {
      entry.pendingWarnings.add(
          start + "; its term is added to those of " + entry.definitions.get(0).line().place());
    }
  }

  /** The parameters defined so far for exactly these types, without wildcards or warnings. */
  @Nullable T exactly(List<String> types) {
    Entry<T> entry = entries.get(types);
    return entry == null ? null : entry.value;
  }

  /**
   * The parameters for atoms of these types, with wildcards. The first use of an entry issues its
   * pending warnings.
   */
  @Nullable T lookUp(List<String> types) {
    Entry<T> entry = entries.get(types);
    if (entry == null) {
      entry = firstWildcardMatch(types);
    }
    if (entry == null) {
      return null;
    }
    entry.pendingWarnings.forEach(warnings);
    entry.pendingWarnings.clear();
    return entry.value;
  }

  private @Nullable Entry<T> firstWildcardMatch(List<String> types) {
    List<List<String>> orders = equivalentOrders(types);
    for (Entry<T> entry : withWildcards) {
      if (orders.stream().anyMatch(order -> matches(entry.types, order))) {
        return entry;
      }
    }
    return null;
  }

  private boolean matches(List<String> patterns, List<String> types) {
    return IntStream.range(0, types.size())
        .allMatch(at -> wildcards.matches(patterns.get(at), types.get(at)));
  }

  /**
   * The orders of some types that mean the same term. A chain reads in either direction, and so
   * does each of a cross-term's two torsions.
   */
  private static List<List<String>> equivalentOrders(List<String> types) {
    if (types.size() <= TORSION) {
      List<String> reversed = new ArrayList<>(types);
      Collections.reverse(reversed);
      return List.of(List.copyOf(types), reversed);
    }
    List<List<String>> orders = new ArrayList<>();
    for (List<String> phi : equivalentOrders(types.subList(0, TORSION))) {
      for (List<String> psi : equivalentOrders(types.subList(TORSION, types.size()))) {
        orders.add(Stream.concat(phi.stream(), psi.stream()).toList());
      }
    }
    return orders;
  }
}
