package dev.chareot.cli.internal.run;

import dev.chareot.cli.internal.console.SpellingHints;
import dev.chareot.runtime.BadInputException;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Suggests corrections for flags that {@code run} passed on to the program, and that look like
 * misspellings of known ones. The program may still accept them, so they are never refused here.
 */
final class MisspeltFlagHints {
  private static final Pattern FLAG = Pattern.compile("--[\\w-]+");

  private final Set<String> known;
  private final List<String> suspects;

  MisspeltFlagHints(List<String> arguments, Collection<String> flagsOfRun, String programHelp) {
    known = new TreeSet<>(flagsOfRun);
    FLAG.matcher(programHelp).results().map(MatchResult::group).forEach(known::add);
    suspects =
        arguments.stream()
            .filter(word -> word.startsWith("-"))
            .map(word -> word.split("=", 2)[0])
            .filter(flag -> SpellingHints.nearest(flag, known).isPresent())
            .toList();
  }

  /**
   * Warnings for a program that has no help, since it may silently ignore a flag that it does not
   * know.
   */
  List<String> warnings() {
    return suspects.stream()
        .filter(flag -> flag.startsWith("--") && SpellingHints.isOneTypoFromAny(flag, known))
        .map(flag -> SpellingHints.hinted("'" + flag + "' goes to the program", flag, known))
        .toList();
  }

  /** Adds the nearest known flag to the program's error, if that error names a suspect flag. */
  BadInputException explain(BadInputException refusal) {
    String message = String.valueOf(refusal.getMessage());
    return suspects.stream()
        .filter(message::contains)
        .findFirst()
        .map(flag -> new BadInputException(SpellingHints.hinted(message, flag, known)))
        .orElse(refusal);
  }
}
