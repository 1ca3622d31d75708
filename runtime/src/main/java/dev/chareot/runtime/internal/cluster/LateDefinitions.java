package dev.chareot.runtime.internal.cluster;

import dev.chareot.runtime.Chare;
import dev.chareot.runtime.Shape;
import dev.chareot.runtime.internal.assembly.DefinitionCount;
import dev.chareot.runtime.internal.assembly.RunContext;
import dev.chareot.runtime.internal.model.AbortException;
import dev.chareot.runtime.internal.model.ChareCollection;
import dev.chareot.runtime.internal.model.CollectionLayout;
import dev.chareot.runtime.internal.model.CollectionRegistry;
import dev.chareot.runtime.internal.readonly.ReadOnlyValue;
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
record LateDefinitions(List<Outline> collections, int readOnlyValues, byte[] contents) {
  /**
   * One collection.
   *
   * @param shape null for a map
   * @param leader the ordinal of the array that it is bound to, or -1
   */
  record Outline(
      String entries, @Nullable Shape shape, int leader, boolean group, boolean perJvm) {}

  private record Contents(List<List<Chare>> members, List<Object> values) {}

  static LateDefinitions between(RunContext run, DefinitionCount from, DefinitionCount to) {
    List<Outline> outlines = new ArrayList<>();
    Contents contents = new Contents(new ArrayList<>(), new ArrayList<>());
    for (int ordinal = from.collections(); ordinal < to.collections(); ordinal++) {
      ChareCollection collection = run.registry().declared().get(ordinal);
      outlines.add(outlineOf(run, collection));
      if (collection.layout() instanceof CollectionLayout.Fixed group) {
        contents.members().add(group.members());
      }
    }
    for (int number = from.readOnlyValues(); number < to.readOnlyValues(); number++) {
      contents.values().add(run.readOnlyValues().numbered(number).get());
    }
    try {
      return new LateDefinitions(
          outlines, contents.values().size(), run.newWireCodec().write(contents));
    } catch (AbortException unmovable) {
      throw new AbortException(
          "a read-only value or a group that is made after the program first sends or waits is"
              + " copied to the other JVMs, so make this one earlier: "
              + unmovable.getMessage());
    }
  }

  private static Outline outlineOf(RunContext run, ChareCollection collection) {
    String entries = collection.entryType().getName();
    if (collection.layout() instanceof CollectionLayout.Dense array) {
      int leader = array.leader() == null ? -1 : run.registry().ordinalOf(array.leader());
      return new Outline(entries, array.shape(), leader, false, false);
    }
    return collection.layout() instanceof CollectionLayout.Fixed group
        ? new Outline(entries, Shape.of(group.denseSize()), -1, true, group.perJvm())
        : new Outline(entries, null, -1, false, false);
  }

  /** Adds these collections and values to a follower's run. */
  void addTo(RunContext run) {
    List<List<Chare>> groups = new ArrayList<>();
    collections.forEach(outline -> declare(run, outline, groups));
    List<ReadOnlyValue<Object>> added =
        Stream.generate(() -> run.readOnlyValues().add(new Object()))
            .limit(readOnlyValues)
            .toList();
    Contents filling = run.newWireCodec().read(contents, Contents.class);
    for (int group = 0; group < groups.size(); group++) {
      Collections.copy(groups.get(group), filling.members().get(group));
    }
    for (int number = 0; number < readOnlyValues; number++) {
      added.get(number).define(filling.values().get(number));
    }
    run.readOnlyValues().seal();
  }

  private static void declare(RunContext run, Outline outline, List<List<Chare>> groups) {
    Class<?> entries = run.types().admit(outline.entries());
    CollectionRegistry registry = run.registry();
    if (outline.shape() == null) {
      registry.addMap(entries);
    } else if (outline.group()) {
      List<Chare> members = Arrays.asList(new Chare[outline.shape().size()]);
      groups.add(members);
      registry.addGroup(entries, members, outline.perJvm());
    } else if (outline.leader() >= 0) {
      registry.addBoundArray(entries, registry.declared().get(outline.leader()));
    } else {
      registry.addArray(entries, outline.shape());
    }
  }
}
