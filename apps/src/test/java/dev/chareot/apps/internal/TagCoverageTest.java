package dev.chareot.apps.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chareot.runtime.Chare;
import dev.chareot.runtime.ChareArray;
import dev.chareot.runtime.ChareMap;
import dev.chareot.runtime.Gather;
import dev.chareot.runtime.Group;
import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.Program;
import dev.chareot.runtime.ReadOnly;
import dev.chareot.runtime.Reducer;
import dev.chareot.runtime.Section;
import dev.chareot.runtime.TypeTag;
import dev.chareot.runtime.internal.model.TraceContext;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Field;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Everything of the runtime's and the bundled programs' that can reach a checkpoint has tags. */
class TagCoverageTest {
  private static final List<Class<?>> CLASSES = ProductClasses.all();

  /** Collecting it fails if two classes share a tag. */
  private static final Map<String, Class<?>> BY_TAG =
      CLASSES.stream()
          .filter(type -> type.isAnnotationPresent(TypeTag.class))
          .collect(
              Collectors.toMap(type -> type.getAnnotation(TypeTag.class).value(), type -> type));

  /** Their objects are not saved by their fields. */
  private static final List<Class<?>> NOT_FOLLOWED =
      List.of(BY_TAG.get("chareot.handle"), BY_TAG.get("chareot.proxy"), TraceContext.class);

  /** Its reducer turns every other implementation into the tagged sum as it is contributed. */
  private static final Class<?> FORCES = BY_TAG.get("md.forces");

  /** The members of format 1 that an upgrade drops. Their numbers may not be used again. */
  private static final Set<String> DROPPED = Set.of("md.ensemble-control 5");

  private final Set<Class<?>> reached = new HashSet<>();
  private final List<Object> untagged = new ArrayList<>();

  @Test
  void allThatSavedTypesCanHoldIsTaggedAndNumbered() {
    BY_TAG.values().forEach(this::visit);
    Stream.of(Program.class, Chare.class, Reducer.class, Gather.class).forEach(this::visit);
    Stream.of(ChareArray.class, ChareMap.class, Group.class, Section.class).forEach(this::visit);

    assertThat(untagged).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"runtime, -1319838733", "apps, -183047417"})
  void theTableOfFormatOneIsFrozenAndEachOfItsTagsIsInUse(String module, int hash)
      throws IOException {
    List<String> lines;
    try (InputStream file =
        Chare.class.getResourceAsStream("/META-INF/chareot/" + module + "-format-1.names")) {
      lines = new String(file.readAllBytes(), StandardCharsets.UTF_8).lines().toList();
    }
    assertThat(String.join("\n", lines).hashCode()).as("no rename applies to it").isEqualTo(hash);

    Class<?> owner = null;
    for (String line : lines) {
      String[] words = line.strip().split(" ", -1);
      if (line.startsWith(" ")) {
        assertThat(numbersIn(owner).contains(Integer.valueOf(words[1])))
            .as(owner + line)
            .isEqualTo(
                !DROPPED.contains(owner.getAnnotation(TypeTag.class).value() + " " + words[1]));
      } else if (!line.isEmpty() && !line.startsWith("#")) {
        owner = BY_TAG.get(words[2]);
        assertThat(owner).as(line).isNotNull();
      }
    }
  }

  private static List<Integer> numbersIn(Class<?> type) {
    return Stream.<AnnotatedElement>concat(fieldsOf(type), Stream.of(type.getDeclaredMethods()))
        .filter(member -> member.isAnnotationPresent(MemberTag.class))
        .map(member -> member.getAnnotation(MemberTag.class).value())
        .toList();
  }

  private static Stream<Field> fieldsOf(Class<?> type) {
    return type != null && CLASSES.contains(type)
        ? Stream.concat(Stream.of(type.getDeclaredFields()), fieldsOf(type.getSuperclass()))
        : Stream.empty();
  }

  private void visit(Type type) {
    if (type instanceof ParameterizedType generic && generic.getRawType() != ReadOnly.class) {
      visit(generic.getRawType());
      Stream.of(generic.getActualTypeArguments()).forEach(this::visit);
    } else if (type instanceof GenericArrayType array) {
      visit(array.getGenericComponentType());
    } else if (type instanceof Class<?> array && array.isArray()) {
      visit(array.getComponentType());
    } else if (type instanceof Class<?> own
        && CLASSES.contains(own)
        && NOT_FOLLOWED.stream().noneMatch(family -> family.isAssignableFrom(own))
        && reached.add(own)) {
      visitClass(own);
    }
  }

  private void visitClass(Class<?> type) {
    if (type.isEnum() || !Modifier.isAbstract(type.getModifiers())) {
      requireTag(type);
    }
    fieldsOf(type).forEach(field -> visitField(type, field));
    if (!type.isEnum() && type != FORCES) {
      CLASSES.stream().filter(type::isAssignableFrom).forEach(this::visit);
    }
    if (Chare.class.isAssignableFrom(type)) {
      Stream.of(type.getInterfaces()).forEach(this::visitEntries);
      Stream.of(type.getDeclaredMethods())
          .filter(method -> Modifier.isPrivate(method.getModifiers()))
          .filter(TagCoverageTest::canHandleAGather)
          .forEach(this::requireNumber);
    }
  }

  private static boolean canHandleAGather(Method method) {
    return List.of(method.getParameterTypes()).equals(List.of(int.class, List.class));
  }

  private void visitField(Class<?> owner, Field field) {
    if (Modifier.isStatic(field.getModifiers())) {
      // A constant of the class's own type is saved by its name or number.
      if (field.getType() == owner) {
        requireNumber(field);
      }
    } else if (!Modifier.isTransient(field.getModifiers()) && !owner.isEnum()) {
      requireNumber(field);
      visit(field.getGenericType());
    }
  }

  private void visitEntries(Class<?> entries) {
    requireTag(entries);
    for (Method method : entries.getMethods()) {
      requireNumber(method);
      Stream.of(method.getGenericParameterTypes()).forEach(this::visit);
    }
  }

  private void requireTag(Class<?> type) {
    if (!type.isAnnotationPresent(TypeTag.class)) {
      untagged.add(type);
    }
  }

  private void requireNumber(AnnotatedElement member) {
    if (!member.isAnnotationPresent(MemberTag.class)) {
      untagged.add(member);
    }
  }
}
