package dev.chareot.runtime.internal.serialization;

import dev.chareot.runtime.ReadOnly;
import dev.chareot.runtime.internal.run.Shared;
import java.lang.reflect.Field;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.security.CodeSource;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The classes that a run may serialize, found by following the fields and parameters of the
 * program's own types. A class's place in the list is its Kryo registration on every worker.
 */
public final class MovableTypes {
  /** The JDK's classes that Kryo rebuilds through their public methods. */
  private static final Set<Class<?>> PLATFORM_CLASSES =
      new HashSet<>(
          List.of(
              Object.class,
              String.class,
              StringBuilder.class,
              Boolean.class,
              Character.class,
              Byte.class,
              Short.class,
              Integer.class,
              Long.class,
              Float.class,
              Double.class,
              BigInteger.class,
              BigDecimal.class,
              BitSet.class,
              UUID.class,
              Random.class,
              Duration.class,
              Instant.class,
              Optional.class,
              OptionalInt.class,
              OptionalLong.class,
              OptionalDouble.class,
              AtomicBoolean.class,
              AtomicInteger.class,
              AtomicLong.class,
              ArrayList.class,
              LinkedList.class,
              ArrayDeque.class,
              PriorityQueue.class,
              HashSet.class,
              LinkedHashSet.class,
              TreeSet.class,
              HashMap.class,
              LinkedHashMap.class,
              TreeMap.class,
              EnumMap.class,
              ConcurrentHashMap.class,
              Arrays.asList(0, 1).getClass(),
              List.of().getClass(),
              List.of(0).getClass(),
              Set.of().getClass(),
              Set.of(0).getClass(),
              Map.of().getClass(),
              Map.of(0, 0).getClass(),
              Collections.emptyList().getClass(),
              Collections.emptySet().getClass(),
              Collections.emptyMap().getClass(),
              Collections.singletonList(0).getClass()));

  /** The JDK's abstract types that a field may be declared as. */
  private static final Set<Class<?>> PLATFORM_ABSTRACTIONS =
      Set.of(Number.class, CharSequence.class, Comparable.class, Iterable.class, Record.class);

  private final List<Class<?>> registered = new CopyOnWriteArrayList<>();
  private final Set<Class<?>> accepted = ConcurrentHashMap.newKeySet();
  private final Set<Optional<CodeSource>> origins = ConcurrentHashMap.newKeySet();
  private final Class<?> program;

  /** Names are looked up where the program's class was. */
  public MovableTypes(Class<?> program) {
    this.program = program;
    origins.add(originOf(program));
    origins.add(originOf(MovableTypes.class));
  }

  /**
   * The class that another JVM or a checkpoint names. It must be movable, and come from the
   * program's own class path or from a jar that the program's types already draw on. Nothing of it
   * runs before that is known.
   */
  public Class<?> admit(String name) {
    Class<?> type;
    try {
      type = Class.forName(name, false, program.getClassLoader());
    } catch (ClassNotFoundException | LinkageError missing) {
      throw new Unreadable("there is no class " + name);
    }
    Class<?> element = type;
    while (element.isArray()) {
      element = element.getComponentType();
    }
    if (!MovingFields.isPlatform(element) && !isProgramsOwn(element)) {
      throw new Unreadable("the class " + name + " is not one of the program's");
    }
    require(type);
    return type;
  }

  private boolean isProgramsOwn(Class<?> type) {
    ClassLoader loader = type.getClassLoader();
    return origins.contains(originOf(type))
        || (loader.equals(program.getClassLoader())
            && !loader.equals(MovableTypes.class.getClassLoader()));
  }

  private static Optional<CodeSource> originOf(Class<?> type) {
    return Optional.ofNullable(type.getProtectionDomain().getCodeSource());
  }

  /**
   * Accepts a class and all that its fields can hold, or aborts with the path to what cannot move.
   */
  public void require(Class<?> type) {
    if (!accepted.contains(type)) {
      require(type, type.getSimpleName());
    }
  }

  /** As {@link #require(Class)}, for a type found at the given path. */
  public synchronized void require(Type type, String path) {
    Set<Class<?>> found = new LinkedHashSet<>();
    visit(type, path, found);
    registered.addAll(found);
    accepted.addAll(found);
    found.forEach(each -> origins.add(originOf(each)));
  }

  List<Class<?>> registered() {
    return registered;
  }

  private void visit(Type type, String path, Set<Class<?>> found) {
    if (type instanceof Class<?> plain) {
      visitClass(plain, path, found);
    } else if (type instanceof GenericArrayType array) {
      visit(array.getGenericComponentType(), path + "[]", found);
    } else if (type instanceof ParameterizedType generic) {
      Class<?> raw = (Class<?>) generic.getRawType();
      visitClass(raw, path, found);
      // The value behind a read-only handle stays where it is.
      if (raw != ReadOnly.class) {
        for (Type argument : generic.getActualTypeArguments()) {
          visit(argument, path + "[]", found);
        }
      }
    }
  }

  private void visitClass(Class<?> type, String path, Set<Class<?>> found) {
    if (type.isPrimitive() || accepted.contains(type) || !found.add(type)) {
      return;
    }
    if (type.isArray()) {
      visitClass(type.getComponentType(), path + "[]", found);
    } else if (Enum.class.isAssignableFrom(type) || Shared.class.isAssignableFrom(type)) {
      return;
    } else if (MovingFields.isPlatform(type)) {
      requireKnown(type, path);
    } else if (type.isSealed() && type.isInterface()) {
      for (Class<?> permitted : type.getPermittedSubclasses()) {
        visitClass(permitted, path, found);
      }
    } else if (!type.isInterface()) {
      for (Field field : MovingFields.of(type)) {
        visit(field.getGenericType(), path + "." + field.getName(), found);
      }
      requirePlainAncestor(type, path);
    }
  }

  /** Kryo would rebuild a subclass of a list, say, as a list, without the subclass's fields. */
  private static void requirePlainAncestor(Class<?> type, String path) {
    Class<?> ancestor = platformAncestor(type);
    if (ancestor != Object.class && !PLATFORM_ABSTRACTIONS.contains(ancestor)) {
      throw new Unmovable(path, "a subclass of " + ancestor.getName());
    }
    if (Collection.class.isAssignableFrom(type) || Map.class.isAssignableFrom(type)) {
      throw new Unmovable(path, "a collection class of the program's own");
    }
  }

  private static Class<?> platformAncestor(Class<?> type) {
    return MovingFields.isPlatform(type) ? type : platformAncestor(type.getSuperclass());
  }

  private static void requireKnown(Class<?> type, String path) {
    boolean container = Collection.class.isAssignableFrom(type) || Map.class.isAssignableFrom(type);
    if (!PLATFORM_CLASSES.contains(type)
        && !PLATFORM_ABSTRACTIONS.contains(type)
        && !EnumSet.class.isAssignableFrom(type)
        && !(container && type.isInterface())) {
      throw new Unmovable(path, "a " + type.getName());
    }
  }
}
