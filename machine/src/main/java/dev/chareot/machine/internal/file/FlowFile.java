package dev.chareot.machine.internal.file;

import dev.chareot.machine.internal.network.CostParameters;
import dev.chareot.machine.internal.network.FlowSimulation;
import dev.chareot.machine.internal.network.NetworkFabric;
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
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Parses a file of flows: comments, any title lines, a heading if it has one, and the rows. */
public final class FlowFile {
  private static final int MAX_FLOWS = 1 << 24;

  /** Fair sharing takes time in the square of the flows. */
  private static final int MAX_FAIR_FLOWS = 100_000;

  private static final String BYTE_ORDER_MARK = "\uFEFF";
  private static final List<String> FIGURES = List.of("dims", "bandwidth", "latency");

  /** In a row's first cell, one of these would pass for a comment. */
  private static final Pattern SPREADSHEET_ERROR =
      Pattern.compile("#(N/A|DIV/0!|VALUE!|REF!|NAME\\?|NUM!|NULL!)");

  private static final Pattern FILLED = Pattern.compile("[^\\s\",;]");
  private static final Pattern LAST_COMMENT = Pattern.compile("[ \\t]#( |$).*");

  /**
   * A line that starts with a number or has two in a row is a row, if a faulty one, and no title.
   */
  private static final Pattern ROW =
      Pattern.compile(
          "^[\\s\",;]*+[-+.\\d#]|[\\s\",;]\\d[\\d.e]*+[\\s\",;]++\\d[\\d.e-]*+([\\s\",;]|$)");

  /**
   * A line that may name the columns.
   *
   * @param named how many of them it names
   */
  private record Heading(String text, int line, boolean isComment, int named) {}

  private final Path path;
  private final MachineFile torus;
  private final List<FlowSimulation.Message> messages = new ArrayList<>();
  private @Nullable Heading heading;
  private @Nullable FlowTableLayout table;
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
        file.add(text.replace(BYTE_ORDER_MARK, ""));
      }
    } catch (NoSuchFileException missing) {
      throw new IllegalArgumentException(path + ": there is no such file.", missing);
    } catch (IOException failed) {
      throw new IllegalArgumentException(path + ": cannot be read: " + failed.getMessage(), failed);
    }
    if (file.messages.isEmpty()) {
      throw new IllegalArgumentException(path + ": it holds no flows.");
    }
    return file;
  }

  /** The torus that the file's comments describe. */
  public MachineSpec machine(Map<String, String> settings) {
    if (!torus.has(TopologySection.SIZE)
        || !torus.has("links.bandwidth")
        || !torus.has("links.latency")) {
      throw new IllegalArgumentException(
          path
              + ": with no machine named, it needs the comments '# dims X Y Z', '# bandwidth"
              + " BYTES_PER_SECOND' and '# latency SECONDS'.");
    }
    return MachineSpec.of(
        "torus", new MachineSource("torus", null, null, this::copyOfTorus), 1, settings);
  }

  private MachineFile copyOfTorus() {
    MachineFile copy = new MachineFile(path.toString());
    copy.inherit(torus);
    return copy;
  }

  /** The messages, if the machine can play them. */
  public List<FlowSimulation.Message> messagesFor(NetworkFabric fabric) {
    int nodes = fabric.routes().nodes();
    if (highestNode >= nodes) {
      throw new IllegalArgumentException(
          "%s:%d: there is no node %d; the machine's nodes are 0 to %d."
              .formatted(path, lineOfHighestNode, highestNode, nodes - 1));
    }
    if (fabric.costs().links().contention() == CostParameters.Contention.FAIR
        && messages.size() > MAX_FAIR_FLOWS) {
      throw new IllegalArgumentException(
          "%s: the fair model plays at most %d flows; use backlog."
              .formatted(path, MAX_FAIR_FLOWS));
    }
    return messages;
  }

  private void add(String text) {
    String bare = text.replace("\"", "").strip();
    if (text.indexOf('\0') >= 0) {
      throw fault("this is not plain text; save it as ASCII or UTF-8");
    } else if (bare.startsWith("#") && !SPREADSHEET_ERROR.matcher(bare).lookingAt()) {
      addComment(bare.substring(1).strip());
    } else if (FILLED.matcher(bare).find()) {
      String row = text.indexOf('#') < 0 ? text : LAST_COMMENT.matcher(text).replaceFirst("");
      if (ROW.matcher(row).find() || !addTitle(row)) {
        addFlow(row);
      }
    }
  }

  /**
   * Above the rows, the line of text that names the most columns is the heading. Among them only a
   * whole heading may stand, as where files have been joined.
   */
  private boolean addTitle(String text) {
    int named = FlowTableLayout.columnsNamedIn(text);
    if (named < FlowTableLayout.COLUMNS && table != null) {
      return false;
    }
    if (named > 1 && (heading == null || named >= heading.named())) {
      heading = new Heading(text, line, false, named);
      table = null;
    }
    return true;
  }

  private void addComment(String text) {
    String afterLabel = text.replaceFirst("^[\\p{L} ]*+:\\s*", "");
    if (table == null
        && (heading == null || heading.isComment())
        && FlowTableLayout.isHeading(afterLabel)) {
      heading = new Heading(afterLabel, line, true, FlowTableLayout.COLUMNS);
    }
    addFigure(words(text.toLowerCase(Locale.ROOT), " \t:=,;"));
  }

  /** A comment gives a figure if a number follows its name; anything else is prose. */
  private void addFigure(List<String> words) {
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
    return refusingAt(
        line, () -> FlowNumberParser.parse(String.join(" ", words), "a figure in " + unit, false));
  }

  private void addFlow(String row) {
    if (messages.size() == MAX_FLOWS) {
      throw fault("a file holds at most " + MAX_FLOWS + " flows");
    }
    FlowTableLayout layout = table != null ? table : tableFrom(row);
    table = layout;
    messages.add(refusingAt(line, () -> flow(layout, layout.cells(row))));
  }

  private FlowTableLayout tableFrom(String firstRow) {
    Heading above = heading;
    return above == null
        ? FlowTableLayout.startingWith(firstRow)
        : refusingAt(
            above.line(),
            () -> FlowTableLayout.headed(above.text(), above.isComment() ? firstRow : null));
  }

  private FlowSimulation.Message flow(FlowTableLayout layout, List<String> cells) {
    return new FlowSimulation.Message(
        node(layout.value(FlowColumn.SOURCE, cells)),
        node(layout.value(FlowColumn.DESTINATION, cells)),
        layout.value(FlowColumn.SIZE, cells),
        layout.value(FlowColumn.START, cells));
  }

  private int node(double number) {
    int node = (int) number;
    if (node != number) {
      throw new IllegalArgumentException("a node must be a whole number, not " + number);
    }
    if (node > highestNode) {
      highestNode = node;
      lineOfHighestNode = line;
    }
    return node;
  }

  private static List<String> words(String text, String separators) {
    List<String> words = new ArrayList<>();
    for (StringTokenizer tokens = new StringTokenizer(text, separators); tokens.hasMoreTokens(); ) {
      words.add(tokens.nextToken());
    }
    return words;
  }

  /** Puts the file and a line before the cause of any refusal. */
  private <T> T refusingAt(int faultyLine, Supplier<T> reading) {
    try {
      return reading.get();
    } catch (IllegalArgumentException refused) {
      throw faultAt(faultyLine, String.valueOf(refused.getMessage()));
    }
  }

  private IllegalArgumentException fault(String cause) {
    return faultAt(line, cause);
  }

  private IllegalArgumentException faultAt(int faultyLine, String cause) {
    return new IllegalArgumentException(path + ":" + faultyLine + ": " + cause + ".");
  }
}
