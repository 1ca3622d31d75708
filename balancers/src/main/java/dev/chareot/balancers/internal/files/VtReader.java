package dev.chareot.balancers.internal.files;

import dev.chareot.balancers.LoadGraph;
import dev.chareot.balancers.Mapping;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/** Joins one phase of every rank's DARMA/vt load file into a graph, with a chare for each task. */
final class VtReader {
  private static final int UNKNOWN = -1;

  private final List<VtRankFile.Task> tasks = new ArrayList<>();
  private final List<Link> links = new ArrayList<>();
  private final Map<String, Integer> charesByName = new HashMap<>();
  private final Map<Integer, Integer> anchorsByRank = new HashMap<>();
  private final Map<VtRankFile.Omission, Integer> omissions =
      new EnumMap<>(VtRankFile.Omission.class);
  private int ranks;

  private record Link(int from, int to, double bytes, double messages) {}

  private VtReader() {}

  static ParsedWorkload read(List<Path> files, OptionalLong wanted) {
    List<VtRankFile> all =
        files.stream().map(file -> new VtRankFile(file, wanted.orElse(Long.MAX_VALUE))).toList();
    long phase = wanted.orElse(all.stream().mapToLong(VtRankFile::lastPhase).max().orElseThrow());
    VtReader reader = new VtReader();
    reader.ranks = files.size();
    all.forEach(
        rank -> rank.phase(phase).tasks().forEach(task -> reader.addTask(task, rank.file())));
    all.forEach(rank -> rank.phase(phase).communications().forEach(reader::addLink));
    all.forEach(rank -> rank.phase(phase).omissions().forEach(reader::omit));
    ParsedWorkload parsed = reader.parsed();
    parsed.phase(phase);
    parsed.files().addAll(files);
    return parsed;
  }

  private void addTask(VtRankFile.Task task, Path file) {
    List<String> names = task.entity().names();
    // Ranks may give their own fixed objects the same id.
    if (task.entity().migratable() && charesByName.containsKey(names.get(0))) {
      throw new IllegalArgumentException(
          "%s:%d: the task with %s is listed twice".formatted(file, task.line(), names.get(0)));
    }
    int chare = add(task);
    names.forEach(name -> charesByName.merge(name, chare, (first, second) -> UNKNOWN));
  }

  private int add(VtRankFile.Task task) {
    int chare = tasks.size();
    tasks.add(task);
    ranks = Math.max(ranks, task.rank() + 1);
    if (!task.entity().migratable()) {
      anchorsByRank.putIfAbsent(task.rank(), chare);
    }
    return chare;
  }

  private void omit(VtRankFile.Omission omission) {
    omissions.merge(omission, 1, Integer::sum);
  }

  private void addLink(VtRankFile.Communication sent) {
    int from = chareOf(sent.from());
    int to = chareOf(sent.to());
    if (from == UNKNOWN || to == UNKNOWN) {
      omit(VtRankFile.Omission.UNKNOWN_END);
    } else {
      links.add(new Link(from, to, sent.bytes(), sent.messages()));
    }
  }

  /** For a node, or a fixed object that did no work, any pinned chare on its rank stands in. */
  private int chareOf(VtEntity entity) {
    for (String name : entity.names()) {
      int chare = charesByName.getOrDefault(name, UNKNOWN);
      if (chare != UNKNOWN) {
        return chare;
      }
    }
    if (entity.migratable() || entity.home() == VtEntity.NO_HOME || entity.home() >= ranks) {
      return UNKNOWN;
    }
    Integer anchor = anchorsByRank.get(entity.home());
    return anchor != null
        ? anchor
        : add(new VtRankFile.Task(entity, entity.home(), 0, 0, "", new double[0], 0));
  }

  private ParsedWorkload parsed() {
    ParsedWorkload parsed = new ParsedWorkload(VertexLabels.counting(tasks.size(), 0));
    addChares(parsed.graph());
    links.forEach(
        link -> parsed.graph().edge(link.from(), link.to(), link.bytes(), link.messages()));
    parsed.mapping(Mapping.of(tasks.stream().mapToInt(VtRankFile.Task::rank).toArray()), ranks);
    omissions.forEach((omission, count) -> parsed.warnings().add(omission.warning(count)));
    return parsed;
  }

  private void addChares(LoadGraph.Builder graph) {
    Map<String, Integer> sizes = new HashMap<>();
    for (int chare = 0; chare < tasks.size(); chare++) {
      VtRankFile.Task task = tasks.get(chare);
      graph
          .identity(chare, task.collection(), sizes.merge(task.collection(), 1, Integer::sum) - 1)
          .load(chare, task.seconds())
          .sizeBytes(chare, task.bytes())
          .coordinates(chare, task.index());
      if (!task.entity().migratable()) {
        graph.pin(chare);
      }
    }
  }
}
