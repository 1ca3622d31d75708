package dev.chareot.balancers.internal.files;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * Parses one rank's DARMA/vt load file. To save memory it keeps only one phase: the latest up to
 * the wanted one.
 */
final class VtRankFile {
  private final Path file;
  private final long wanted;
  private final List<long[]> repeats = new ArrayList<>();
  private final SortedSet<Long> ids = new TreeSet<>();
  private Phase kept = new Phase(-1, List.of(), List.of(), List.of());

  record Task(
      VtEntity entity,
      int rank,
      double seconds,
      long bytes,
      String collection,
      double[] index,
      long line) {}

  record Communication(VtEntity from, VtEntity to, double bytes, double messages) {}

  /** What a load file lists and a graph leaves out, each with the warning for a count of them. */
  enum Omission {
    BROADCAST("broadcasts are left out of the traffic (%d delivered)"),
    SHARED_BLOCK(
        "shared blocks of memory are neither tasks nor traffic, and are left out (%d entries)"),
    NO_ENDS("communications that name no sender or receiver are left out (%d in all)"),
    UNKNOWN_END("communications with an object that no file lists are left out (%d in all)");

    private final String warning;

    Omission(String warning) {
      this.warning = warning;
    }

    String warning(int count) {
      return warning.formatted(count);
    }
  }

  record Phase(
      long id, List<Task> tasks, List<Communication> communications, List<Omission> omissions) {}

  VtRankFile(Path file, long wanted) {
    this.file = file;
    this.wanted = wanted;
    JsonStreamReader.read(file, VtFileFinder::open, this::readFile);
    if (ids.isEmpty()) {
      throw new IllegalArgumentException(file + ": this is no vt load file, or it has no phases");
    }
  }

  Path file() {
    return file;
  }

  long lastPhase() {
    return ids.last();
  }

  /** A phase that is the kept one, or that the file says is identical to it. */
  Phase phase(long id) {
    boolean repeated =
        kept.id() >= 0 && repeats.stream().anyMatch(range -> range[0] <= id && id <= range[1]);
    if (id < 0 || (kept.id() != id && !repeated)) {
      throw new IllegalArgumentException(
          "%s: there is no phase %d; the first is %d and the last %d"
              .formatted(file, id, ids.first(), ids.last()));
    }
    return kept;
  }

  private void readFile(JsonStreamReader json) throws IOException {
    if (!json.nextObject()) {
      throw json.error("the file is empty");
    }
    for (String key = json.nextKey(); key != null; key = json.nextKey()) {
      switch (key) {
        case "phases" -> json.forEachObject(this::readPhase);
        case "metadata" -> readRepeats(json.fields().node().at("/phases/identical_to_previous"));
        default -> json.skip();
      }
    }
  }

  private void readRepeats(JsonNode identical) {
    identical.path("list").forEach(id -> repeats.add(new long[] {id.asLong(), id.asLong()}));
    identical
        .path("range")
        .forEach(ends -> repeats.add(new long[] {ends.path(0).asLong(), ends.path(1).asLong()}));
  }

  /** The id may come last, so every phase is read before it is kept or dropped. */
  private void readPhase(JsonStreamReader json) throws IOException {
    long id = -1;
    List<Task> tasks = new ArrayList<>();
    List<Communication> communications = new ArrayList<>();
    List<Omission> omissions = new ArrayList<>();
    for (String key = json.nextKey(); key != null; key = json.nextKey()) {
      switch (key) {
        case "id" -> id = json.count("a phase's \"id\"");
        case "tasks" -> json.forEachObject(at -> addTask(at.fields(), tasks, omissions));
        case "communications" ->
            json.forEachObject(at -> addCommunication(at.fields(), communications, omissions));
        default -> json.skip();
      }
    }
    if (id < 0 || !ids.add(id)) {
      throw json.error("the phase that ends here has no \"id\" of its own");
    }
    if (id <= wanted && id > kept.id()) {
      kept = new Phase(id, tasks, communications, omissions);
    }
  }

  private static void addTask(JsonFields task, List<Task> tasks, List<Omission> omissions) {
    if (isSharedBlock(task, "entity")) {
      omissions.add(Omission.SHARED_BLOCK);
    } else {
      tasks.add(task(task));
    }
  }

  /** A block's id is counted apart from the objects' ids, and its bytes are its size. */
  private static boolean isSharedBlock(JsonFields entry, String key) {
    return entry.node().path(key).path("type").asText().equals("shared_id");
  }

  private static Task task(JsonFields task) {
    JsonFields entity = task.object("entity");
    long bytes = task.node().at("/user_defined/task_serialized_bytes").asLong();
    return new Task(
        VtEntity.of(entity),
        task.whole("node", 0, VtEntity.LAST_RANK),
        task.amount("time"),
        Math.max(0, bytes),
        entity.has("collection_id") ? "collection " + entity.identifier("collection_id") : "",
        entity.numbers("index"),
        task.line());
  }

  private static void addCommunication(
      JsonFields sent, List<Communication> communications, List<Omission> omissions) {
    String type = sent.has("type") ? sent.text("type") : "";
    if (type.isEmpty() && !sent.has("from") && !sent.has("to")) {
      // vt writes only the volume of a local call, or of a collective's broadcast.
      omissions.add(Omission.NO_ENDS);
    } else if (isSharedBlock(sent, "from") || isSharedBlock(sent, "to")) {
      omissions.add(Omission.SHARED_BLOCK);
    } else if (type.equals("Broadcast") || type.endsWith("Bcast")) {
      omissions.add(Omission.BROADCAST);
    } else {
      communications.add(
          new Communication(
              VtEntity.of(sent.object("from")),
              VtEntity.of(sent.object("to")),
              sent.amount("bytes"),
              sent.has("messages") ? sent.amount("messages") : 1));
    }
  }
}
