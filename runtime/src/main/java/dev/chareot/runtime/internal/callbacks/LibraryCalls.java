package dev.chareot.runtime.internal.callbacks;

import dev.chareot.runtime.Chare;
import dev.chareot.runtime.ChareArray;
import dev.chareot.runtime.ChareMap;
import dev.chareot.runtime.Counter;
import dev.chareot.runtime.Gather;
import dev.chareot.runtime.Gauge;
import dev.chareot.runtime.Group;
import dev.chareot.runtime.Index;
import dev.chareot.runtime.Job;
import dev.chareot.runtime.Priority;
import dev.chareot.runtime.ReadOnly;
import dev.chareot.runtime.Section;
import dev.chareot.runtime.Shape;
import java.lang.invoke.MethodType;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.objectweb.asm.Type;

/**
 * What is assumed of the calls whose code is not read: those of the JDK and of the runtime. None
 * may take the callback's value, so a wrong guess here never makes a callback act on the sample.
 */
final class LibraryCalls {
  /** The runtime's types whose methods give the same result whenever they are called. */
  private static final Set<Class<?>> HANDLES =
      Set.of(
          ChareArray.class,
          ChareMap.class,
          Group.class,
          Section.class,
          Priority.class,
          ReadOnly.class,
          Shape.class,
          Index.class);

  private static final Set<Class<?>> OTHER_RUNTIME_TYPES =
      Set.of(Chare.class, Job.class, Gather.class, Gauge.class, Counter.class);

  private static final Set<String> CONSTANT_FOR_A_CHARE =
      Set.of("array", "map", "self", "index", "key", "processors", "abort");

  /** The names of the JDK's methods that both change their receiver and return something. */
  private static final Pattern MUTATOR =
      Pattern.compile(
          "(add|put|remove|retain|replace|poll|offer|compute|set|next(?!.*Bit)|getAnd|compareAnd).*"
              + "|.*AndGet|pop|push|take|merge|append|printf|complete");

  private static final Pattern IMMUTABLE =
      Pattern.compile(
          "java/(lang/(String|Class|Enum|Boolean|Character|Byte|Short|Integer|Long|Float|Double)"
              + "|math/.*|time/.*|util/(Locale|UUID))");

  private static final Pattern FACTORY =
      Pattern.compile("iterator|clone|copyOf.*|toArray|collect|coordinatesOf");

  private static final Pattern LOOKUP =
      Pattern.compile("get|getOrDefault|size|contains.*|indexOf|orElse");

  private LibraryCalls() {}

  static boolean isLibrary(Class<?> type) {
    ClassLoader loader = type.getClassLoader();
    return loader == null
        || type.isArray()
        || loader.equals(ClassLoader.getPlatformClassLoader())
        || HANDLES.contains(type)
        || OTHER_RUNTIME_TYPES.contains(type);
  }

  /** Whether a call boxes or unboxes, and converts nothing. */
  static boolean isBoxing(CallSite call) {
    Class<?> primitive = MethodType.methodType(call.owner()).unwrap().returnType();
    return primitive.isPrimitive()
        && (call.name().equals(primitive.getName() + "Value")
            || (call.name().equals("valueOf")
                && call.types().equals(List.of(Type.getType(primitive)))));
  }

  /**
   * Returns whether a call is a null check, which the compiler puts before each method reference.
   */
  static boolean isNullCheck(CallSite call) {
    return call.owner() == Objects.class && call.name().equals("requireNonNull");
  }

  static boolean isLookup(CallSite call) {
    return call.isVirtual() && LOOKUP.matcher(call.name()).matches();
  }

  static boolean isImmutableContainer(Class<?> type) {
    return type == Optional.class || type.getName().startsWith("java.util.ImmutableCollections$");
  }

  /** Whether the result is the same for all chares of a collection. */
  static boolean findsCollection(CallSite call) {
    return isOnChare(call) && (call.name().equals("array") || call.name().equals("map"));
  }

  static Operand.Kind resultOf(CallSite call) {
    String name = call.name();
    if (call.owner() == Priority.class
        || (HANDLES.contains(call.owner()) && (name.equals("at") || name.equals("all")))
        || (isOnChare(call) && name.equals("self"))) {
      return Operand.Kind.PROXY;
    }
    if (call.owner() == ReadOnly.class
        || (isLookup(call) && call.receiver().is(Operand.Kind.CONSTANT))) {
      return Operand.Kind.CONSTANT;
    }
    boolean chained = !call.isStatic() && call.receiver().is(Operand.Kind.NEW);
    return FACTORY.matcher(name).matches() || (chained && name.equals("append"))
        ? Operand.Kind.NEW
        : Operand.Kind.OTHER;
  }

  static boolean hasSideEffect(CallSite call) {
    if (isOnChare(call)) {
      return call.name().equals("spawn") || (call.isVoid() && !call.name().equals("abort"));
    }
    if (call.isStatic()) {
      boolean changes =
          call.isVoid() || (call.owner() == Collections.class && call.name().equals("addAll"));
      // The JDK's static methods change their first argument, but for this one.
      int changed = call.name().equals("arraycopy") ? 2 : 0;
      return changes
          && (call.arguments().size() <= changed
              || !call.arguments().get(changed).is(Operand.Kind.NEW));
    }
    if (call.owner() == Iterator.class && call.name().equals("remove")) {
      return true;
    }
    return isMutable(call.types().get(0), call.receiver())
        && (call.isVoid() || (isLibrary(call.owner()) && MUTATOR.matcher(call.name()).matches()));
  }

  /** Whether the call may give another result later. */
  static boolean mayVary(CallSite call) {
    if (isOnChare(call)) {
      return !CONSTANT_FOR_A_CHARE.contains(call.name());
    }
    if (HANDLES.contains(call.owner())) {
      return call.name().equals("local");
    }
    // The compiler makes these calls for a switch.
    if ((call.owner().isEnum() && call.name().equals("ordinal"))
        || (call.owner() == String.class && call.name().equals("equals"))) {
      return false;
    }
    // A call with no arguments reads a clock or draws a random number, for all that is known.
    List<Type> types = call.types();
    return types.isEmpty()
        || IntStream.range(0, types.size())
            .filter(i -> !call.arguments().get(i).isStable())
            .anyMatch(i -> isMutable(types.get(i), call.arguments().get(i)));
  }

  private static boolean isMutable(Type type, Operand operand) {
    return type.getSort() >= Type.ARRAY
        && !operand.is(Operand.Kind.NEW)
        && !IMMUTABLE.matcher(type.getInternalName()).matches();
  }

  private static boolean isOnChare(CallSite call) {
    return Chare.class.isAssignableFrom(call.owner());
  }
}
