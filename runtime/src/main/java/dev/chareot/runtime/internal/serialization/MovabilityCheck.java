package dev.chareot.runtime.internal.serialization;

import com.esotericsoftware.kryo.io.Output;
import dev.chareot.runtime.internal.model.AbortException;
import dev.chareot.runtime.internal.model.SharedHandle;
import dev.chareot.runtime.internal.model.UnmovableException;
import dev.chareot.runtime.internal.serialization.graph.ErrorPathNames;
import dev.chareot.runtime.internal.serialization.graph.GraphWriter;
import dev.chareot.runtime.internal.serialization.graph.TypeSerializer;
import dev.chareot.runtime.internal.serialization.graph.WritePolicy;
import dev.chareot.runtime.internal.serialization.objects.SerializedFields;
import java.lang.reflect.Type;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Collects everything in some types and values that cannot be serialized, so that one message can
 * report it all.
 */
public final class MovabilityCheck implements WritePolicy {
  private static final int FIRST_BUFFER_BYTES = 256;

  private final SerializerRegistry types;
  private final GraphWriter writer = new GraphWriter(this);
  private final Output discarded = new Output(FIRST_BUFFER_BYTES, -1);
  private final Set<Class<?>> metClasses = new HashSet<>();
  private final Set<String> metFields = new HashSet<>();
  private final Map<String, UnmovableException> problems = new LinkedHashMap<>();

  public MovabilityCheck(SerializerRegistry types) {
    this.types = types;
  }

  public void addType(Type type, String path) {
    types.declared().problemsOf(type, path).forEach(this::add);
  }

  public void addValue(Object value) {
    try {
      writer.write(value, discarded);
    } catch (UnmovableException inCycle) {
      add(inCycle);
      writer.reset();
    }
    discarded.reset();
  }

  /**
   * Lets go of the values that have been added, which are otherwise kept so as to be walked once.
   */
  public void forgetValues() {
    writer.reset();
  }

  public boolean passes() {
    return problems.isEmpty();
  }

  /** Fails with one message, if anything that has been added cannot move. */
  public void require() {
    if (problems.size() == 1) {
      throw problems.values().iterator().next();
    }
    if (!passes()) {
      throw new AbortException(
          problems.values().stream()
              .map(problem -> "\n  " + problem.path() + " is " + problem.what())
              .collect(
                  Collectors.joining(
                      "",
                      problems.size() + " fields cannot move between JVMs or into a checkpoint:",
                      "\n" + UnmovableException.advice())));
    }
  }

  private void add(UnmovableException problem) {
    problems.putIfAbsent(problem.path(), problem);
  }

  @Override
  public TypeSerializer serializerOf(Class<?> type) {
    return types.serializerOf(type);
  }

  @Override
  public boolean attaches(Object value, GraphWriter within) {
    Class<?> type = value.getClass();
    if (metClasses.add(type) && !SerializedFields.isPlatform(type) && !type.isHidden()) {
      addType(type, within.pathTo(value, ErrorPathNames.of(type)));
    }
    return value instanceof String
        || value instanceof SharedHandle
        || (type.isArray() && type.getComponentType().isPrimitive());
  }

  @Override
  public void refuse(Object value, String what, GraphWriter within) {
    if (metFields.add(within.stepTo(value) + what)) {
      add(new UnmovableException(within.pathTo(value), what));
    }
  }
}
