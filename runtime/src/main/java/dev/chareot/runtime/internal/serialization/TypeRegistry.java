package dev.chareot.runtime.internal.serialization;

import dev.chareot.runtime.internal.model.AbortException;
import dev.chareot.runtime.internal.model.StableNames;
import dev.chareot.runtime.internal.model.UnreadableException;
import dev.chareot.runtime.internal.serialization.objects.SerializedFields;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.security.CodeSource;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * Translates between a run's classes and the names that its checkpoints hold. It searches for a tag
 * only where the run would admit a class from, and only once a checkpoint needs it. Any thread may
 * use it.
 */
final class TypeRegistry {
  private static final Optional<CodeSource> RUNTIME = originOf(TypeRegistry.class);

  /** All runs share the index of the runtime's own classes. */
  private static final Map<String, TypeTagIndex> RUNTIME_INDEX = new ConcurrentHashMap<>();

  private final Class<?> program;
  private final Set<Optional<CodeSource>> trustedOrigins;
  private final Map<String, TypeTagIndex> indexByLocation = new ConcurrentHashMap<>();
  private final Map<Class<?>, String> storedNames = new ConcurrentHashMap<>();

  /** The set of origins grows as the run meets more of the program's types. */
  TypeRegistry(Class<?> program, Set<Optional<CodeSource>> trustedOrigins) {
    this.program = program;
    this.trustedOrigins = trustedOrigins;
  }

  static Optional<CodeSource> originOf(Class<?> type) {
    return Optional.ofNullable(type.getProtectionDomain().getCodeSource());
  }

  String storedNameOf(Class<?> type) {
    return storedNames.computeIfAbsent(type, this::checkedNameOf);
  }

  /** The name of the class that has a stored name now. */
  String javaNameOf(String stored) {
    return StableNames.withElement(
        stored, element -> StableNames.tagIn(element).map(this::onlyClassTagged).orElse(element));
  }

  /** Whether a class is the runtime's or a bundled program's, and not a user's. */
  boolean isChareots(Class<?> type) {
    return SerializedFields.isRuntimes(type)
        || (StableNames.isInternal(type)
            && StableNames.tagOf(program).isPresent()
            && originOf(type).equals(originOf(program)));
  }

  /** A fault in the tags is refused now, since at a restart it would cost the whole run. */
  private String checkedNameOf(Class<?> type) {
    Class<?> element = StableNames.elementOf(type);
    Optional<String> tag = StableNames.tagOf(element);
    if (tag.isPresent()) {
      StableNames.requireWellFormed(element, tag.get());
      requireFindable(element, tag.get());
    } else if (isChareots(element) && !hasOnlyPublicNames(element)) {
      throw new AbortException(
          element.getName() + " is internal to Chareot, and has no @TypeTag to be saved under");
    }
    return StableNames.of(type);
  }

  private static boolean hasOnlyPublicNames(Class<?> type) {
    return !StableNames.isInternal(type)
        && Modifier.isPublic(type.getModifiers())
        && (type.isRecord() || SerializedFields.of(type).isEmpty());
  }

  private void requireFindable(Class<?> type, String tag) {
    SortedSet<String> found = classesTagged(tag);
    if (found.isEmpty()) {
      throw new AbortException(
          type.getName()
              + " has a @TypeTag, but lies in no jar or class folder where a restart would find it");
    }
    found.add(type.getName());
    if (found.size() > 1) {
      throw new AbortException(sharedTag(tag, found));
    }
  }

  private String onlyClassTagged(String tag) {
    SortedSet<String> found = classesTagged(tag);
    UnreadableException.unless(!found.isEmpty(), "no class has the @TypeTag " + tag);
    UnreadableException.unless(found.size() == 1, sharedTag(tag, found));
    return found.first();
  }

  private static String sharedTag(String tag, Set<String> classes) {
    return "the @TypeTag " + tag + " is on more than one class: " + String.join(", ", classes);
  }

  /** The runtime's tags come first, so that a program without tags has no jar of its own read. */
  private SortedSet<String> classesTagged(String tag) {
    SortedSet<String> found = search(locationsOf(Stream.of(RUNTIME)), RUNTIME_INDEX, tag);
    return found.isEmpty() ? search(programLocations(), indexByLocation, tag) : found;
  }

  private Stream<URL> programLocations() {
    Stream<URL> trusted =
        locationsOf(trustedOrigins.stream().filter(origin -> !origin.equals(RUNTIME)));
    return program.getClassLoader() instanceof URLClassLoader own
            && !own.equals(TypeRegistry.class.getClassLoader())
        ? Stream.concat(trusted, Stream.of(own.getURLs()))
        : trusted;
  }

  private static Stream<URL> locationsOf(Stream<Optional<CodeSource>> origins) {
    return origins.flatMap(Optional::stream).map(CodeSource::getLocation).filter(Objects::nonNull);
  }

  private static SortedSet<String> search(
      Stream<URL> locations, Map<String, TypeTagIndex> indices, String tag) {
    SortedSet<String> found = new TreeSet<>();
    locations
        .map(place -> indices.computeIfAbsent(place.toString(), key -> new TypeTagIndex(place)))
        .forEach(index -> found.addAll(index.classesTagged(tag)));
    return found;
  }
}
