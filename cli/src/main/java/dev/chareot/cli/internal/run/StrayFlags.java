package dev.chareot.cli.internal.run;

import dev.chareot.cli.internal.console.Spelling;
import dev.chareot.runtime.BadInputException;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Flags that {@code run} passed on, and that the program's help does not list. They may be the
 * program's all the same, so they are never refused here.
 */
final class StrayFlags {
  private static final Pattern FLAG = Pattern.compile("--[\\w-]+");

  private final Set<String> known;
  private final List<String> stray;

  StrayFlags(List<String> arguments, Collection<String> flagsOfRun, String programHelp) {
    known = new TreeSet<>(flagsOfRun);
    FLAG.matcher(programHelp).results().map(MatchResult::group).forEach(known::add);
    stray =
        arguments.stream()
            .filter(word -> word.startsWith("-"))
            .map(word -> word.split("=", 2)[0])
            .filter(flag -> Spelling.nearest(flag, known).isPresent())
            .toList();
  }

  /** For a program without help, which may pass over what it does not know. */
  List<String> warnings() {
    return stray.stream()
        .filter(flag -> flag.startsWith("--") && Spelling.isOneSlipFromAny(flag, known))
        .map(flag -> Spelling.hinted("'" + flag + "' goes to the program", flag, known))
        .toList();
  }

  /** The program's refusal, with the nearest flag if it names a stray one. */
  BadInputException explain(BadInputException refusal) {
    String message = String.valueOf(refusal.getMessage());
    return stray.stream()
        .filter(message::contains)
        .findFirst()
        .map(flag -> new BadInputException(Spelling.hinted(message, flag, known)))
        .orElse(refusal);
  }
}
