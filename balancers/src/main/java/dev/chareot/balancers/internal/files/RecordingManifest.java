package dev.chareot.balancers.internal.files;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.chareot.machine.Machine;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A recording's table of contents: a JSON object on each line, first the header and then one for
 * each phase. Lines are only ever appended, so a run that dies leaves its finished phases readable.
 */
public final class RecordingManifest {
  public static final String NAME = "recording.jsonl";
  static final String MACHINE_FILE = "machine.conf";
  public static final String GRAPH = "graph";

  /** The kind of file that holds a phase's own machine. */
  public static final String PHASE_MACHINE = "conf";

  /** The names that the manifest may list. */
  public static final Pattern MEMBER = Pattern.compile("machine\\.conf|phase-\\d+\\.[a-z]+");

  /** The names of all that a recording holds beside its manifest. */
  public static final Pattern OWNED =
      Pattern.compile(MEMBER.pattern() + "|phase-\\d+\\.graph\\.ids");

  private static final String IDS = "ids";

  private static final String FORMAT = "chareot-recording";

  /** Version 2 adds a machine's nodes to the header. Any other recording is still version 1. */
  private static final int VERSION = 2;

  private final Path folder;
  private final List<JsonFields> lines = new ArrayList<>();

  /** Reads the manifest of the recording in a folder. */
  public RecordingManifest(Path folder) {
    this.folder = folder;
    JsonStreamReader.read(folder.resolve(NAME), GraphFileOpener::open, this::readLines);
  }

  /** The first line. */
  static String header(Machine machine) {
    int version = machine.nodes() < machine.whole().nodes() ? VERSION : 1;
    ObjectNode header =
        JsonStreamReader.MAPPER.createObjectNode().put("format", FORMAT).put("version", version);
    RecordedMachine.write(machine, MACHINE_FILE, header);
    return header + "\n";
  }

  /**
   * A phase's line.
   *
   * @param files by kind
   * @param ownMachine the phase's machine, unless it is the header's
   */
  public static String entry(
      int step,
      int steps,
      List<String> collections,
      Map<String, String> files,
      boolean hasIds,
      @Nullable Machine ownMachine) {
    ObjectNode entry =
        JsonStreamReader.MAPPER.createObjectNode().put("step", step).put("steps", steps);
    collections.forEach(entry.putArray("collections")::add);
    files.forEach(entry.putObject("files")::put);
    if (hasIds) {
      entry.put(IDS, true);
    }
    if (ownMachine != null) {
      RecordedMachine.write(ownMachine, files.getOrDefault(PHASE_MACHINE, ""), entry);
    }
    return entry + "\n";
  }

  int phases() {
    return lines.size() - 1;
  }

  /** The machine of the header, on which the recording began. */
  Machine machine() {
    return RecordedMachine.read(lines.get(0), folder.resolve(MACHINE_FILE));
  }

  /** The machine of a phase, which is the header's unless JVMs came or went. */
  Machine machine(int phase) {
    JsonFields line = lines.get(phase + 1);
    return line.has(RecordedMachine.MACHINE)
        ? RecordedMachine.read(line, folder.resolve("phase-" + phase + "." + PHASE_MACHINE))
        : machine();
  }

  private boolean hasMachineFile() {
    return lines.get(0).text(RecordedMachine.MACHINE).startsWith(MACHINE_FILE);
  }

  /** The step at which a phase began; 0 if its line does not say. */
  int startOf(int phase) {
    return Math.max(0, lines.get(phase + 1).node().path("step").asInt());
  }

  /** The step at which a phase ended. */
  int endOf(int phase) {
    return Math.max(0, startOf(phase) + lines.get(phase + 1).node().path("steps").asInt());
  }

  /** Whether a phase has a {@link PhaseIdsFile}. */
  boolean hasIds(int phase) {
    return lines.get(phase + 1).node().path(IDS).asBoolean();
  }

  Path graphFile(int phase) {
    return Objects.requireNonNull(files(phase).get(GRAPH));
  }

  List<String> collections(int phase) {
    return lines
        .get(phase + 1)
        .node()
        .path("collections")
        .valueStream()
        .map(name -> name.asText())
        .toList();
  }

  /** A phase's files by kind, the graph among them. None can lie outside the folder. */
  Map<String, Path> files(int phase) {
    JsonFields named = lines.get(phase + 1).object("files");
    Set<String> kinds = new TreeSet<>(Set.of(GRAPH));
    named.node().fieldNames().forEachRemaining(kinds::add);
    Map<String, Path> files = new TreeMap<>();
    for (String kind : kinds) {
      String name = named.text(kind);
      if (!MEMBER.matcher(name).matches()) {
        throw named.error(WordScanner.quote(name) + " is not a name such as phase-0.graph");
      }
      files.put(kind, folder.resolve(name));
    }
    return files;
  }

  /** The files that belong to the recording. Any other in the folder is the user's. */
  List<Path> allFiles() {
    List<Path> all = new ArrayList<>(List.of(folder.resolve(NAME)));
    if (hasMachineFile()) {
      all.add(folder.resolve(MACHINE_FILE));
    }
    for (int phase = 0; phase < phases(); phase++) {
      all.addAll(files(phase).values());
      if (hasIds(phase)) {
        all.add(PhaseIdsFile.beside(graphFile(phase)));
      }
    }
    return all;
  }

  private void readLines(JsonStreamReader json) throws IOException {
    JsonFields header = json.nextObject() ? json.fields() : null;
    if (header == null || !header.node().path("format").asText().equals(FORMAT)) {
      throw json.error("this is not a recording's manifest");
    }
    int version = header.whole("version", 1, Integer.MAX_VALUE);
    if (version > VERSION) {
      throw header.error(
          "the recording has version %d, but this Chareot reads up to version %d"
              .formatted(version, VERSION));
    }
    lines.add(header);
    while (json.nextObject()) {
      lines.add(json.fields());
    }
  }
}
