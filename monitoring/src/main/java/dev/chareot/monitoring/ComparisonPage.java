package dev.chareot.monitoring;

import dev.chareot.balancers.LoadGraph;
import dev.chareot.balancers.Mapping;
import dev.chareot.machine.Machine;
import dev.chareot.monitoring.internal.page.PageAssembler;
import dev.chareot.monitoring.internal.picture.MachineShape;
import dev.chareot.monitoring.internal.picture.MappingPicture;
import dev.chareot.monitoring.internal.picture.MappingPictureBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A self-contained page that sets mappings of one graph side by side. */
public final class ComparisonPage {
  private final String title;
  private final LoadGraph graph;
  private final Machine machine;
  private final MappingPictureBuilder pictureBuilder;
  private final List<Row> rows = new ArrayList<>();

  record Row(
      String name, Map<String, Double> figures, String note, @Nullable MappingPicture picture) {}

  record Data(String title, MachineShape machine, int chares, List<Row> rows) {}

  /** Starts a page with no rows. */
  public ComparisonPage(String title, LoadGraph graph, Machine machine) {
    this.title = title;
    this.graph = graph;
    this.machine = machine;
    this.pictureBuilder = new MappingPictureBuilder(machine);
  }

  /**
   * Adds a mapping.
   *
   * @param figures under their keys in {@code map --json}, such as {@code hopBytes}
   */
  public void addMapping(String name, Map<String, Double> figures, Mapping mapping) {
    MappingPicture picture =
        pictureBuilder.build(graph, mapping, graph::load, chare -> graph.collection(chare));
    rows.add(new Row(name, new TreeMap<>(figures), "", picture.withoutChares()));
  }

  /** Adds a row that has no mapping, such as a bound or a failure, and a note that explains it. */
  public void addNote(String name, Map<String, Double> figures, String note) {
    rows.add(new Row(name, new TreeMap<>(figures), note, null));
  }

  /** The page's text. */
  public String html() {
    return PageAssembler.of(
        "compare.html", new Data(title, MachineShape.of(machine), graph.chares(), rows));
  }
}
