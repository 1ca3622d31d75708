package dev.chareot.machine.internal.hosts;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Expands Slurm's host lists, such as {@code login,tux[01-16,20],rack[1-2]n[0-3]}. Commas or spaces
 * part the items, the last bracket of an item varies fastest, and a range's numbers are padded with
 * zeros to the width of its first.
 */
public final class HostList {
  public static final int MAX_NAMES = 1 << 18;

  private static final int MAX_NAME_LENGTH = 255;
  private static final Pattern ITEM = Pattern.compile("(?:\\[[^\\[\\]]*+]|[^\\s,])++");
  private static final Pattern PIECE = Pattern.compile("\\[([^\\[\\]]*+)]|[^\\[\\]]++|(?<stray>.)");
  private static final Pattern RANGE = Pattern.compile("([0-9]{1,18})(?:-([0-9]{1,18}))?");
  private static final Pattern IPV6 = Pattern.compile("\\[([0-9a-fA-F]*+:[^\\]]*:[^\\]]*+)]");

  private final Function<String, IllegalArgumentException> refusal;
  private final List<String> names = new ArrayList<>();

  private HostList(Function<String, IllegalArgumentException> refusal) {
    this.refusal = refusal;
  }

  /** The names in order. {@code refusal} turns what is wrong with the list into an exception. */
  public static List<String> expand(
      String text, Function<String, IllegalArgumentException> refusal) {
    HostList list = new HostList(refusal);
    ITEM.matcher(text).results().forEach(item -> list.add(item.group()));
    return list.names;
  }

  public static String overLimit() {
    return String.format(Locale.ROOT, "has more than the limit of %,d names", MAX_NAMES);
  }

  /** Shortens a user's text for a message. */
  public static String quote(String text) {
    int most = 60;
    String shown = text.length() > most ? text.substring(0, most) + "..." : text;
    return "'" + shown.replaceAll("\\p{Cntrl}", "?") + "'";
  }

  private void add(String item) {
    Matcher address = IPV6.matcher(item);
    boolean isAddress = item.length() <= MAX_NAME_LENGTH && address.matches();
    List<String> starts = List.of("");
    for (Matcher piece = PIECE.matcher(isAddress ? address.group(1) : item); piece.find(); ) {
      if (piece.group("stray") != null) {
        throw refusal.apply("has a bracket without its partner in " + quote(item));
      }
      int room = (MAX_NAMES - names.size()) / starts.size();
      if (room == 0) {
        throw refusal.apply(overLimit());
      }
      starts =
          product(
              starts,
              piece.group(1) == null ? List.of(piece.group()) : numbers(piece.group(1), room));
    }
    names.addAll(starts);
  }

  private List<String> product(List<String> starts, List<String> ends) {
    List<String> joined = new ArrayList<>();
    for (String start : starts) {
      for (String end : ends) {
        if (start.length() + end.length() > MAX_NAME_LENGTH) {
          throw refusal.apply("has a name of more than " + MAX_NAME_LENGTH + " characters");
        }
        joined.add(start + end);
      }
    }
    return joined;
  }

  private List<String> numbers(String ranges, int room) {
    List<String> numbers = new ArrayList<>();
    for (String written : ranges.split(",", -1)) {
      Matcher range = RANGE.matcher(written.strip());
      if (!range.matches()) {
        throw refusal.apply("has " + quote(written) + " in place of a range such as 01-16");
      }
      long first = Long.parseLong(range.group(1));
      long last = range.group(2) == null ? first : Long.parseLong(range.group(2));
      if (last < first) {
        throw refusal.apply("has the range " + quote(written) + ", which runs backwards");
      }
      if (last - first >= room - numbers.size()) {
        throw refusal.apply(overLimit());
      }
      for (long number = first; number <= last; number++) {
        String digits = Long.toString(number);
        numbers.add("0".repeat(Math.max(0, range.group(1).length() - digits.length())) + digits);
      }
    }
    return numbers;
  }
}
