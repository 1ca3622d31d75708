package dev.chareot.runtime.internal.run;

import dev.chareot.runtime.Chare;
import dev.chareot.runtime.Shape;
import dev.chareot.runtime.internal.naming.ChareCollection;
import dev.chareot.runtime.internal.naming.Layout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The collections and read-only values that the program has made since its setup, for other JVMs.
 *
 * @param contents the values, and the members of groups, which may refer to any of these
 */
public record Definitions(List<Outline> collections, int constants, byte[] contents) {
  /**
   * One collection.
   *
   * @param shape null for a map
   * @param leader the ordinal of the array that it is bound to, or -1
   */
  record Outline(
      String entries, @Nullable Shape shape, int leader, boolean group, boolean perJvm) {}

  private record Contents(List<List<Chare>> members, List<Object> values) {}

  /** How much of what the program has made the other JVMs have. */
  public record Mark(int collections, int constants) {
    public static Mark of(Run run) {
      return new Mark(run.catalog().made().size(), run.constants().count());
    }
  }

  public static Definitions between(Run run, Mark from, Mark to) {
    List<Outline> outlines = new ArrayList<>();
    Contents contents = new Contents(new ArrayList<>(), new ArrayList<>());
    for (int ordinal = from.collections(); ordinal < to.collections(); ordinal++) {
      ChareCollection collection = run.catalog().made().get(ordinal);
      outlines.add(outlineOf(collection));
      if (collection.layout() instanceof Layout.Fixed group) {
        contents.members().add(group.members());
      }
    }
    for (int number = from.constants(); number < to.constants(); number++) {
      contents.values().add(run.constants().numbered(number).get());
    }
    try {
      return new Definitions(
          outlines, contents.values().size(), run.newWireCodec().write(contents));
    } catch (Abort unmovable) {
      throw new Abort(
          "a read-only value or a group that is made after the program first sends or waits is"
              + " copied to the other JVMs, so make this one earlier: "
              + unmovable.getMessage());
    }
  }

  private static Outline outlineOf(ChareCollection collection) {
    String entries = collection.entries().type().getName();
    if (collection.layout() instanceof Layout.Dense array) {
      int leader =
          array.leader() == null ? -1 : collection.run().catalog().ordinalOf(array.leader());
      return new Outline(entries, array.shape(), leader, false, false);
    }
    return collection.layout() instanceof Layout.Fixed group
        ? new Outline(entries, Shape.of(group.denseSize()), -1, true, group.perJvm())
        : new Outline(entries, null, -1, false, false);
  }

  /** Adds them to the run of a JVM that follows. */
  public void addTo(Run run) {
    List<List<Chare>> groups = new ArrayList<>();
    collections.forEach(outline -> declare(run, outline, groups));
    List<Constant<Object>> added =
        Stream.generate(() -> run.constants().add(new Object())).limit(constants).toList();
    Contents filling = run.newWireCodec().read(contents, Contents.class);
    for (int group = 0; group < groups.size(); group++) {
      Collections.copy(groups.get(group), filling.members().get(group));
    }
    for (int constant = 0; constant < constants; constant++) {
      added.get(constant).define(filling.values().get(constant));
    }
    run.constants().seal();
  }

  private static void declare(Run run, Outline outline, List<List<Chare>> groups) {
    Class<?> entries = run.types().admit(outline.entries());
    Catalog catalog = run.catalog();
    if (outline.shape() == null) {
      catalog.add(run, entries, new Layout.Sparse());
    } else if (outline.group()) {
      List<Chare> members = Arrays.asList(new Chare[outline.shape().size()]);
      groups.add(members);
      catalog.add(run, entries, new Layout.Fixed(members, outline.perJvm()));
    } else if (outline.leader() >= 0) {
      catalog.addBound(run, entries, catalog.made().get(outline.leader()));
    } else {
      catalog.addArray(run, entries, outline.shape());
    }
  }
}
