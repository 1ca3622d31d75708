package dev.chareot.cli.internal.console;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.text.similarity.DamerauLevenshteinDistance;

/** Finds the name that a mistyped word was meant to be. */
public final class Spelling {
  private static final DamerauLevenshteinDistance EDITS = new DamerauLevenshteinDistance();

  /** A word may have one slip, and one more for each so many letters. */
  private static final int LETTERS_PER_SLIP = 6;

  private static final int SHORTEST_ABBREVIATION = 3;

  private Spelling() {}

  /** The message, ending with the nearest name if the word is none of them but is near to one. */
  public static String hinted(String message, String typed, Collection<String> names) {
    return nearest(typed, names).map(name -> suggesting(message, name)).orElse(message);
  }

  public static String suggesting(String message, String name) {
    return message.replaceFirst("\\.$", "") + "; did you mean '" + name + "'?";
  }

  /** The name that takes the fewest edits, or else the shortest that the word begins. */
  public static Optional<String> nearest(String typed, Collection<String> names) {
    if (names.contains(typed)) {
      return Optional.empty();
    }
    String word = letters(typed);
    int slips = 1 + word.length() / LETTERS_PER_SLIP;
    return names.stream()
        .filter(name -> Math.abs(letters(name).length() - word.length()) <= slips)
        .filter(name -> EDITS.apply(word, letters(name)) <= slips)
        .min(Comparator.comparing(name -> EDITS.apply(word, letters(name))))
        .or(() -> completed(word, names));
  }

  /** Whether a word is so near to a name that it is unlikely to be a name of its own. */
  public static boolean isOneSlipFromAny(String typed, Collection<String> names) {
    return names.stream().anyMatch(name -> EDITS.apply(typed, name) == 1);
  }

  private static Optional<String> completed(String word, Collection<String> names) {
    return names.stream()
        .filter(name -> word.length() >= SHORTEST_ABBREVIATION && letters(name).startsWith(word))
        .min(Comparator.comparing(String::length));
  }

  /** A flag's dashes would make every two flags look alike. */
  private static String letters(String name) {
    return name.replaceFirst("^-+", "").toLowerCase(Locale.ROOT);
  }
}
