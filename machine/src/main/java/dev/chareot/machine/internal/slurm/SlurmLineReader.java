package dev.chareot.machine.internal.slurm;

import dev.chareot.machine.internal.hosts.HostList;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Splits a Slurm file into lines of pairs. As in Slurm, {@code #} begins a comment even between
 * quotes, a backslash escapes the next character, and one at the end of a line continues it. Unlike
 * in Slurm, a list may also have blanks after its commas, as an indented continuation gives it.
 */
final class SlurmLineReader {
  private static final Pattern PAIR =
      Pattern.compile(
          "([\\w.]++) *+= *+(?:\"([^\"]*+)\"|((?:, ++(?![\\w.]++ *+=)|[^ \"])++))(?: ++|$)");
  private static final Pattern INCLUDE = Pattern.compile("(?i)include ");

  private final String file;
  private final StringBuilder line = new StringBuilder();

  /** For each place in {@link #line} at which a line of the file begins, that line's number. */
  private final NavigableMap<Integer, Integer> numberAt = new TreeMap<>();

  private SlurmLineReader(String file) {
    this.file = file;
  }

  /** Hands over each line that is not blank. */
  static void read(String file, String text, Consumer<List<SlurmPair>> lines) {
    SlurmLineReader reader = new SlurmLineReader(file);
    String[] written = text.replaceAll("[\\h\\f\\uFEFF]", " ").split("\\r\\n?|\\n", -1);
    for (int at = 0; at < written.length; at++) {
      boolean continued = reader.append(written[at], at + 1);
      if (!continued || at == written.length - 1) {
        List<SlurmPair> pairs = reader.takePairs();
        if (!pairs.isEmpty()) {
          lines.accept(pairs);
        }
      }
    }
  }

  /** Adds a line of the file without its comment, and says whether the next continues it. */
  private boolean append(String written, int number) {
    numberAt.put(line.length(), number);
    for (int at = 0; at < written.length() && written.charAt(at) != '#'; at++) {
      if (written.charAt(at) == '\\' && endsAt(written, ++at)) {
        return true;
      }
      line.append(written.charAt(at));
    }
    return false;
  }

  /** Whether only blanks, and perhaps a comment after them, follow a backslash. */
  private static boolean endsAt(String written, int from) {
    int at = afterBlanks(written, from);
    return at == written.length() || (at > from && written.charAt(at) == '#');
  }

  private static int afterBlanks(CharSequence text, int from) {
    int at = from;
    while (at < text.length() && text.charAt(at) == ' ') {
      at++;
    }
    return at;
  }

  private List<SlurmPair> takePairs() {
    List<SlurmPair> pairs = new ArrayList<>();
    Matcher pair = PAIR.matcher(line);
    for (int at = afterBlanks(line, 0); at < line.length(); at = pair.end()) {
      String place = file + ":" + numberAt.floorEntry(at).getValue();
      if (!pair.region(at, line.length()).lookingAt()) {
        throw new IllegalArgumentException(place + ": " + notAPair(line.substring(at)) + ".");
      }
      pairs.add(new SlurmPair(pair.group(1), pair.group(pair.group(2) == null ? 3 : 2), place));
    }
    line.setLength(0);
    numberAt.clear();
    return pairs;
  }

  private static String notAPair(String rest) {
    return INCLUDE.matcher(rest).lookingAt()
        ? "a machine file cannot include another; save what 'scontrol show topology' prints"
        : HostList.quote(rest.strip()) + " is not of the form Key=value";
  }
}
