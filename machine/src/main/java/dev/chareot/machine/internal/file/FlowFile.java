package dev.chareot.machine.internal.file;

import dev.chareot.machine.internal.network.Costs;
import dev.chareot.machine.internal.network.Fabric;
import dev.chareot.machine.internal.network.Traffic;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringTokenizer;
import java.util.regex.Pattern;

/** A file of flows. Columns are split by tabs or spaces, and any after the fourth are ignored. */
public final class FlowFile {
  private static final int COLUMNS = 4;
  private static final int MAX_FLOWS = 1 << 24;

  /** Fair sharing takes time in the square of the flows. */
  private static final int MAX_FAIR_FLOWS = 100_000;

  private static final String BYTE_ORDER_MARK = "\uFEFF";
  private static final List<String> FIGURES = List.of("dims", "bandwidth", "latency");

  /** In a row's first cell, one of these would pass for a comment. */
  private static final Pattern SPREADSHEET_ERROR =
      Pattern.compile("#(N/A|DIV/0!|VALUE!|REF!|NAME\\?|NUM!|NULL!)");

  private final Path path;
  private final MachineFile torus;
  private final List<Traffic.Message> messages = new ArrayList<>();
  private int line;
  private int highestNode;
  private int lineOfHighestNode;

  private FlowFile(Path path) {
    this.path = path;
    torus = new MachineFile(path.toString());
    torus.set("topology.kind", "torus", path.toString());
  }

  public static FlowFile read(Path path) {
    FlowFile file = new FlowFile(path);
    try (BufferedReader in =
        new BufferedReader(
            new InputStreamReader(Files.newInputStream(path), StandardCharsets.UTF_8))) {
      for (String text = in.readLine(); text != null; text = in.readLine()) {
        file.line++;
        // Some tools put quotes round every cell.
        file.add(text.replace(BYTE_ORDER_MARK, "").replace("\"", "").strip());
      }
    } catch (NoSuchFileException missing) {
      throw new IllegalArgumentException(path + ": there is no such file.", missing);
    } catch (IOException failed) {
      throw new IllegalArgumentException(path + ": cannot be read: " + failed.getMessage(), failed);
    }
    return file;
  }

  /** The torus of the comments. */
  public MachineSpec machine(Map<String, String> settings) {
    if (!torus.has(TopologySection.SIZE)
        || !torus.has("links.bandwidth")
        || !torus.has("links.latency")) {
      throw new IllegalArgumentException(
          path
              + ": with no machine named, it needs the comments '# dims X Y Z', '# bandwidth"
              + " BYTES_PER_SECOND' and '# latency SECONDS'.");
    }
    MachineFile copy = new MachineFile(path.toString());
    copy.inherit(torus);
    return MachineSpec.of("torus", "torus", copy, 1, settings);
  }

  /** The messages, if the machine can play them. */
  public List<Traffic.Message> messagesFor(Fabric fabric) {
    int nodes = fabric.routes().nodes();
    if (highestNode >= nodes) {
      throw new IllegalArgumentException(
          "%s:%d: there is no node %d; the machine's nodes are 0 to %d."
              .formatted(path, lineOfHighestNode, highestNode, nodes - 1));
    }
    if (fabric.costs().links().contention() == Costs.Contention.FAIR
        && messages.size() > MAX_FAIR_FLOWS) {
      throw new IllegalArgumentException(
          "%s: the fair model plays at most %d flows; use backlog."
              .formatted(path, MAX_FAIR_FLOWS));
    }
    return messages;
  }

  private void add(String text) {
    if (text.startsWith("#") && !SPREADSHEET_ERROR.matcher(text).lookingAt()) {
      addComment(words(text.substring(1).toLowerCase(Locale.ROOT), " \t:=,"));
      return;
    }
    List<String> words = cells(text);
    if (!words.isEmpty() && !(messages.isEmpty() && isHeading(text))) {
      addFlow(words);
    }
  }

  /** Where tabs alone make a whole row, a space inside a number must not start the next column. */
  private static List<String> cells(String row) {
    List<String> cells =
        words(row, "\t").stream().map(String::strip).filter(cell -> !cell.isEmpty()).toList();
    return cells.size() >= COLUMNS ? cells : words(row, " \t");
  }

  private static boolean isHeading(String text) {
    return Character.isLetter(text.charAt(0)) && text.chars().noneMatch(Character::isDigit);
  }

  /** A comment gives a figure if a number follows its name; anything else is prose. */
  private void addComment(List<String> words) {
    if (words.size() < 2
        || !FIGURES.contains(words.get(0))
        || Character.isLetter(words.get(1).charAt(0))) {
      return;
    }
    List<String> rest = words.subList(1, words.size());
    String place = path + ":" + line;
    boolean twice =
        switch (words.get(0)) {
          case "dims" -> torus.set(TopologySection.SIZE, String.join("x", rest), place);
          case "bandwidth" ->
              torus.set("links.bandwidth", only(rest, "bytes per second") + " B/s", place);
          default -> torus.set("links.latency", only(rest, "seconds") + " s", place);
        };
    if (twice) {
      throw fault(words.get(0) + " is given twice");
    }
  }

  private double only(List<String> words, String unit) {
    return amount(String.join(" ", words), "a figure in " + unit);
  }

  private void addFlow(List<String> words) {
    if (words.size() < COLUMNS) {
      throw fault(
          "a flow needs a source, a destination, bytes and a start, between tabs or spaces");
    }
    if (messages.size() == MAX_FLOWS) {
      throw fault("a file holds at most " + MAX_FLOWS + " flows");
    }
    int from = node(words.get(0));
    int to = node(words.get(1));
    messages.add(
        new Traffic.Message(
            from, to, amount(words.get(2), "a size"), amount(words.get(3), "a start")));
  }

  private int node(String word) {
    double number = amount(word, "a node");
    int node = (int) number;
    if (node != number) {
      throw fault("a node must be a whole number, not '" + word + "'");
    }
    if (node > highestNode) {
      highestNode = node;
      lineOfHighestNode = line;
    }
    return node;
  }

  private double amount(String word, String what) {
    double number;
    try {
      number =
          Character.isLetter(word.charAt(word.length() - 1))
              ? Double.NaN
              : Double.parseDouble(word);
    } catch (NumberFormatException malformed) {
      number = Double.NaN;
    }
    if (!(number >= 0 && number <= MachineFile.MAX_FIGURE)) {
      throw fault(what + " must be a plain number, 0 or more, not '" + word + "'");
    }
    return number;
  }

  private static List<String> words(String text, String separators) {
    List<String> words = new ArrayList<>();
    for (StringTokenizer tokens = new StringTokenizer(text, separators); tokens.hasMoreTokens(); ) {
      words.add(tokens.nextToken());
    }
    return words;
  }

  private IllegalArgumentException fault(String cause) {
    return new IllegalArgumentException(path + ":" + line + ": " + cause + ".");
  }
}
