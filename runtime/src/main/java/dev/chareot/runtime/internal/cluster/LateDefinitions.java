package dev.chareot.runtime.internal.cluster;

import dev.chareot.runtime.InPlace;
import dev.chareot.runtime.Shape;
import dev.chareot.runtime.internal.assembly.DefinitionCount;
import dev.chareot.runtime.internal.assembly.RunContext;
import dev.chareot.runtime.internal.model.AbortException;
import dev.chareot.runtime.internal.model.ChareCollection;
import dev.chareot.runtime.internal.model.CollectionLayout;
import dev.chareot.runtime.internal.model.CollectionRegistry;
import dev.chareot.runtime.internal.readonly.ReadOnlyValue;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The collections and read-only values that the program has made since its setup, for other JVMs.
 *
 * @param contents the values and the factories, which may refer to any of these
 */
record LateDefinitions(List<Outline> collections, int readOnlyValues, byte[] contents) {
  /**
   * One collection.
   *
   * @param shape null for a map or a group
   * @param leader the ordinal of the array that it is bound to, or -1
   */
  record Outline(
      String entries, @Nullable Shape shape, int leader, boolean group, boolean perJvm) {}

  /** A factory is null unless it builds in place. */
  private record Contents(List<InPlace.@Nullable Factory<?>> factories, List<Object> values) {}

  /** Stands for a value that each JVM makes for itself. */
  private record ToMake(InPlace.Value<?> supplier) {}

  static LateDefinitions between(RunContext run, DefinitionCount from, DefinitionCount to) {
    List<Outline> outlines = new ArrayList<>();
    Contents contents = new Contents(new ArrayList<>(), new ArrayList<>());
    for (int ordinal = from.collections(); ordinal < to.collections(); ordinal++) {
      ChareCollection collection = run.registry().declared().get(ordinal);
      outlines.add(outlineOf(run, collection));
      contents.factories().add(run.firstChares().factoryOf(collection));
    }
    for (int number = from.readOnlyValues(); number < to.readOnlyValues(); number++) {
      ReadOnlyValue<?> value = run.readOnlyValues().numbered(number);
      InPlace.Value<?> supplier = value.supplier();
      contents.values().add(supplier == null ? value.get() : new ToMake(supplier));
    }
    try {
      return new LateDefinitions(
          outlines, contents.values().size(), run.newWireCodec().write(contents));
    } catch (AbortException unmovable) {
      throw new AbortException(
          "a read-only value or an InPlace factory that is made after the program first sends or"
              + " waits is copied to the other JVMs, so make this one earlier: "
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
        ? new Outline(entries, null, -1, true, group.perJvm())
        : new Outline(entries, null, -1, false, false);
  }

  /** Adds these collections and values to a follower's run. */
  void addTo(RunContext run) {
    List<ChareCollection> declared =
        collections.stream().map(outline -> declare(run, outline)).toList();
    List<ReadOnlyValue<Object>> added =
        Stream.generate(() -> run.readOnlyValues().add(new Object()))
            .limit(readOnlyValues)
            .toList();
    Contents filling = run.newWireCodec().read(contents, Contents.class);
    for (int ordinal = 0; ordinal < declared.size(); ordinal++) {
      InPlace.Factory<?> factory = filling.factories().get(ordinal);
      if (factory != null) {
        run.firstChares().addFactory(declared.get(ordinal), factory);
      }
    }
    for (int number = 0; number < readOnlyValues; number++) {
      define(added.get(number), filling.values().get(number));
    }
    run.readOnlyValues().seal();
  }

  private static void define(ReadOnlyValue<Object> handle, Object value) {
    if (value instanceof ToMake toMake) {
      handle.madeBy(toMake.supplier()::get);
      handle.define(toMake.supplier().get());
    } else {
      handle.define(value);
    }
  }

  private static ChareCollection declare(RunContext run, Outline outline) {
    Class<?> entries = run.types().admit(outline.entries());
    CollectionRegistry registry = run.registry();
    if (outline.shape() == null) {
      return outline.group()
          ? registry.addGroup(entries, outline.perJvm())
          : registry.addMap(entries);
    }
    return outline.leader() >= 0
        ? registry.addBoundArray(entries, registry.declared().get(outline.leader()))
        : registry.addArray(entries, outline.shape());
  }
}
