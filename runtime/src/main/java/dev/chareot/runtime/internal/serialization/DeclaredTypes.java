package dev.chareot.runtime.internal.serialization;

import dev.chareot.runtime.ReadOnly;
import dev.chareot.runtime.internal.model.UnmovableException;
import dev.chareot.runtime.internal.serialization.jdk.JdkTypes;
import dev.chareot.runtime.internal.serialization.objects.MovingFields;
import dev.chareot.runtime.internal.serialization.objects.SerialHooks;
import java.io.Externalizable;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * Follows the declared types of fields, to find what could never move before any value holds it.
 */
public final class DeclaredTypes {
  private final MovableTypes types;
  private final Set<Class<?>> accepted = ConcurrentHashMap.newKeySet();

  DeclaredTypes(MovableTypes types) {
    this.types = types;
  }

  /** Accepts a class and all that its fields can hold, or throws the path to what cannot move. */
  public void require(Class<?> type, String path) {
    if (!accepted.contains(type)) {
      for (UnmovableException problem : problemsOf(type, path)) {
        throw problem;
      }
    }
  }

  /** All that cannot move in a type at this path. If there is nothing, its jars become trusted. */
  public List<UnmovableException> problemsOf(Type type, String path) {
    Search search = new Search();
    search.visit(type, path);
    if (search.problems.isEmpty()) {
      search.found.forEach(types::trustOriginOf);
      accepted.addAll(search.found);
    }
    return search.problems;
  }

  private final class Search {
    final Set<Class<?>> found = new LinkedHashSet<>();
    final List<UnmovableException> problems = new ArrayList<>();

    void visit(Type type, String path) {
      if (type instanceof Class<?> plain) {
        visitClass(plain, path);
      } else if (type instanceof GenericArrayType array) {
        visit(array.getGenericComponentType(), path + "[]");
      } else if (type instanceof ParameterizedType generic) {
        Class<?> raw = (Class<?>) generic.getRawType();
        visitClass(raw, path);
        if (holdsItsArguments(raw)) {
          for (Type argument : generic.getActualTypeArguments()) {
            visit(argument, path + "[]");
          }
        }
      }
    }

    /** The value behind a read-only handle stays where it is, and a function holds no value. */
    private boolean holdsItsArguments(Class<?> raw) {
      return MovingFields.isPlatform(raw)
          ? raw == Optional.class
              || Collection.class.isAssignableFrom(raw)
              || Map.class.isAssignableFrom(raw)
          : raw != ReadOnly.class
              && types.specialSerializerOf(raw) == null
              && !SerialHooks.choosesItsForm(raw);
    }

    private void visitClass(Class<?> type, String path) {
      if (type.isPrimitive()
          || accepted.contains(type)
          || types.specialSerializerOf(type) != null) {
        return;
      }
      if (type.isArray()) {
        visitClass(type.getComponentType(), path + "[]");
      } else if (MovingFields.isPlatform(type)) {
        visitPlatformClass(type, path);
      } else if (found.add(type) && !Enum.class.isAssignableFrom(type)) {
        visitOwnClass(type, path);
      }
    }

    private void visitPlatformClass(Class<?> type, String path) {
      boolean open = Modifier.isAbstract(type.getModifiers()) || Enum.class.isAssignableFrom(type);
      boolean movable = open ? !JdkTypes.isResource(type) : JdkTypes.serializerOf(type) != null;
      if (!movable) {
        problems.add(new UnmovableException(path, "a " + type.getName()));
      }
    }

    private void visitOwnClass(Class<?> type, String path) {
      if (type.isInterface()) {
        if (type.isSealed()) {
          Stream.of(type.getPermittedSubclasses())
              .forEach(permitted -> visitClass(permitted, path));
        }
        return;
      }
      Class<?> ancestor = MovingFields.platformAncestorOf(type);
      if (JdkTypes.partOf(ancestor) == null && !Externalizable.class.isAssignableFrom(type)) {
        problems.add(new UnmovableException(path, "a subclass of " + ancestor.getName()));
      } else if (!SerialHooks.choosesItsForm(type)) {
        MovingFields.of(type)
            .forEach(field -> visit(field.getGenericType(), path + "." + field.getName()));
      }
    }
  }
}
