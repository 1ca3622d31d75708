package dev.chareot.runtime.internal.model;

import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.TypeTag;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.objectweb.asm.Type;

/**
 * The names that checkpoints hold: {@code @md.patch} for a type with a {@link TypeTag}, {@code #3}
 * for a member with a {@link MemberTag}, and the Java name for anything else. No Java name starts
 * with either mark, so a reader can always tell which it has.
 */
public final class StableNames {
  private static final String TYPE_MARK = "@";
  private static final String MEMBER_MARK = "#";
  private static final Pattern TAG = Pattern.compile("[A-Za-z0-9._-]+");

  /** A type's name, inside the brackets that {@link Class#getName} gives an array of it. */
  private static final Pattern ELEMENT = Pattern.compile("(\\[+L)?([^\\[;]+)(;?)");

  /** The numbered methods of a type, between their Java signatures and their stored ones. */
  private record Signatures(Map<String, String> stored, Map<String, String> java) {}

  private static final ClassValue<Signatures> SIGNATURES =
      new ClassValue<>() {
        @Override
        protected Signatures computeValue(Class<?> owner) {
          return signaturesIn(owner);
        }
      };

  private StableNames() {}

  public static Optional<String> tagOf(Class<?> type) {
    return Optional.ofNullable(type.getDeclaredAnnotation(TypeTag.class)).map(TypeTag::value);
  }

  public static String of(Class<?> type) {
    return tagOf(elementOf(type))
        .map(tag -> withElement(type.getName(), element -> ofTag(tag)))
        .orElse(type.getName());
  }

  /** Returns the stored name of a member: its number if it has one, and otherwise its Java name. */
  public static String of(AnnotatedElement member, String javaName) {
    MemberTag tag = member.getDeclaredAnnotation(MemberTag.class);
    return tag == null ? javaName : ofNumber(tag.value());
  }

  public static String ofTag(String tag) {
    return TYPE_MARK + tag;
  }

  public static String ofNumber(int number) {
    return MEMBER_MARK + number;
  }

  /** The tag in the stored name of a type that is not an array. */
  public static Optional<String> tagIn(String name) {
    return name.startsWith(TYPE_MARK)
        ? Optional.of(name.substring(TYPE_MARK.length()))
        : Optional.empty();
  }

  /** Replaces a type's name or, in the name of an array, that of its elements. */
  public static String withElement(String name, UnaryOperator<String> replacement) {
    Matcher parts = ELEMENT.matcher(name);
    return parts.matches()
        ? name.substring(0, parts.start(2)) + replacement.apply(parts.group(2)) + parts.group(3)
        : name;
  }

  public static Class<?> elementOf(Class<?> type) {
    return type.isArray() ? elementOf(type.getComponentType()) : type;
  }

  /** The tag or the simple name, for text that a checkpoint holds and a message may quote. */
  public static String labelOf(Class<?> type) {
    return tagOf(type).orElse(type.getSimpleName());
  }

  /** As in {@code Cell.start}, or with tags {@code heat.cell#1}. */
  public static String labelOf(Method method) {
    return labelOf(method.getDeclaringClass()) + of(method, "." + method.getName());
  }

  /** Whether a class lies in one of Chareot's internal packages, whose names may change. */
  public static boolean isInternal(Class<?> type) {
    return type.getName().startsWith("dev.chareot.") && type.getName().contains(".internal.");
  }

  /**
   * The type of a numbered field or of a numbered method's parameter. An internal type that is only
   * ever declared, and never saved itself, needs no tag.
   */
  public static String ofDeclared(Class<?> type) {
    Class<?> element = elementOf(type);
    return isInternal(element) && tagOf(element).isEmpty() ? Object.class.getName() : of(type);
  }

  /**
   * What a checkpoint holds for a method, given its name and descriptor. The parameters are part of
   * it, so that saved arguments never reach a method that takes others.
   */
  public static String storedSignature(Class<?> owner, String javaSignature) {
    String stored = SIGNATURES.get(owner).stored().get(javaSignature);
    if (stored == null && tagOf(owner).isPresent()) {
      throw unnumbered(owner, "method " + javaSignature.substring(0, javaSignature.indexOf('(')));
    }
    return stored == null ? javaSignature : stored;
  }

  /** The reverse of {@link #storedSignature}. A number alone finds its method too. */
  public static String javaSignature(Class<?> owner, String stored) {
    return stored.startsWith(MEMBER_MARK)
        ? SIGNATURES.get(owner).java().getOrDefault(stored, stored)
        : stored;
  }

  private static Signatures signaturesIn(Class<?> owner) {
    List<Method> methods =
        Stream.of(owner.isInterface() ? owner.getMethods() : owner.getDeclaredMethods())
            .filter(method -> !method.isBridge() && method.isAnnotationPresent(MemberTag.class))
            .toList();
    requireDistinct(owner, methods);
    Signatures signatures = new Signatures(new HashMap<>(), new HashMap<>());
    for (Method method : methods) {
      String java = method.getName() + Type.getMethodDescriptor(method);
      String number = of(method, method.getName());
      String stored =
          Stream.of(method.getParameterTypes())
              .map(StableNames::ofDeclared)
              .collect(Collectors.joining(", ", number + "(", ")"));
      signatures.stored().put(java, stored);
      signatures.java().put(stored, java);
      signatures.java().put(number, java);
    }
    return signatures;
  }

  public static void requireWellFormed(Class<?> type, String tag) {
    if (!TAG.matcher(tag).matches()) {
      throw new AbortException(
          "the @TypeTag of %s is '%s', but a tag has only letters, digits, dots, hyphens and underscores"
              .formatted(type.getName(), tag));
    }
  }

  /** Refuses fields that share a number, and those of a tagged class that have none. */
  public static void requireNumbered(Class<?> type, List<Field> fields) {
    requireDistinct(type, fields);
    for (Field field : fields) {
      if (tagOf(type).isPresent()
          && !field.isSynthetic()
          && !field.isAnnotationPresent(MemberTag.class)) {
        throw unnumbered(type, (field.isEnumConstant() ? "constant " : "field ") + field.getName());
      }
    }
  }

  public static <M extends AnnotatedElement & Member> void requireDistinct(
      Class<?> type, List<M> members) {
    Map<Integer, M> numbered = new HashMap<>();
    for (M member : members) {
      MemberTag tag = member.getDeclaredAnnotation(MemberTag.class);
      M other = tag == null ? null : numbered.putIfAbsent(tag.value(), member);
      if (tag != null && other != null) {
        throw new AbortException(
            "%s has @MemberTag(%d) on both %s and %s"
                .formatted(type.getName(), tag.value(), other.getName(), member.getName()));
      }
    }
  }

  private static AbortException unnumbered(Class<?> type, String member) {
    return new AbortException(
        "%s has a @TypeTag, so its %s needs a @MemberTag".formatted(type.getName(), member));
  }
}
