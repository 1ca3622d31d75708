package dev.chareot.cli.internal.console;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.text.similarity.DamerauLevenshteinDistance;

/** Finds the name that a mistyped word was meant to be. */
public final class SpellingHints {
  private static final DamerauLevenshteinDistance EDITS = new DamerauLevenshteinDistance();

  /** A word may have one typo, and one more for each this many letters. */
  private static final int LETTERS_PER_TYPO = 6;

  private static final int SHORTEST_ABBREVIATION = 3;

  private SpellingHints() {}

  /** Adds "did you mean" to the message if the word is close to one of the names. */
  public static String hinted(String message, String typed, Collection<String> names) {
    return nearest(typed, names).map(name -> suggesting(message, name)).orElse(message);
  }

  public static String suggesting(String message, String name) {
    return message.replaceFirst("\\.$", "") + "; did you mean '" + name + "'?";
  }

  /**
   * The name that is the fewest edits away, or else the shortest name that starts with the word.
   */
  public static Optional<String> nearest(String typed, Collection<String> names) {
    if (names.contains(typed)) {
      return Optional.empty();
    }
    String word = letters(typed);
    int typos = 1 + word.length() / LETTERS_PER_TYPO;
    return names.stream()
        .filter(name -> Math.abs(letters(name).length() - word.length()) <= typos)
        .filter(name -> EDITS.apply(word, letters(name)) <= typos)
        .min(Comparator.comparing(name -> EDITS.apply(word, letters(name))))
        .or(() -> completed(word, names));
  }

  /** Whether a word is one edit away from a name, and so probably a typo. */
  public static boolean isOneTypoFromAny(String typed, Collection<String> names) {
    return names.stream().anyMatch(name -> EDITS.apply(typed, name) == 1);
  }

  private static Optional<String> completed(String word, Collection<String> names) {
    return names.stream()
        .filter(name -> word.length() >= SHORTEST_ABBREVIATION && letters(name).startsWith(word))
        .min(Comparator.comparing(String::length));
  }

  /** Drops a flag's leading dashes, which would make any two flags look alike. */
  private static String letters(String name) {
    return name.replaceFirst("^-+", "").toLowerCase(Locale.ROOT);
  }
}
