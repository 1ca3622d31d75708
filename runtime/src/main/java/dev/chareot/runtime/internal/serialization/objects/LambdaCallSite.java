package dev.chareot.runtime.internal.serialization.objects;

import static java.util.Objects.requireNonNull;

import dev.chareot.runtime.internal.serialization.graph.JvmInternals;
import dev.chareot.runtime.internal.serialization.graph.PrimitiveType;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.invoke.LambdaConversionException;
import java.lang.invoke.LambdaMetafactory;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * An {@code invokedynamic} instruction that creates a comparator or a key extractor. A stream can
 * recreate a lambda only through one of these, and so only one that the class could create itself.
 */
final class LambdaCallSite {
  private static final Set<Type> INTERFACES =
      Stream.of(
              Comparator.class,
              Function.class,
              ToIntFunction.class,
              ToLongFunction.class,
              ToDoubleFunction.class)
          .map(Type::getType)
          .collect(Collectors.toUnmodifiableSet());

  private static final ClassValue<List<LambdaCallSite>> BY_HOST =
      new ClassValue<>() {
        @Override
        protected List<LambdaCallSite> computeValue(Class<?> host) {
          return SerializedFields.isPlatform(host) ? List.of() : sitesIn(host);
        }
      };

  private static final ClassValue<Optional<LambdaCallSite>> BY_LAMBDA =
      new ClassValue<>() {
        @Override
        protected Optional<LambdaCallSite> computeValue(Class<?> lambda) {
          return siteOf(lambda);
        }
      };

  private final Class<?> host;
  private final InvokeDynamicInsnNode instruction;
  private final Handle body;
  private final String key;
  private @Nullable MethodHandle factory;

  private LambdaCallSite(Class<?> host, ClassNode code, InvokeDynamicInsnNode instruction) {
    this.host = host;
    this.instruction = instruction;
    this.body = (Handle) instruction.bsmArgs[1];
    // The compiler numbers the methods of lambdas, so after an edit a name may be another lambda's.
    String identity =
        code.methods.stream()
            .filter(method -> (method.access & Opcodes.ACC_SYNTHETIC) != 0)
            .filter(method -> calls(List.of(code.name, method.name, method.desc)))
            .map(LambdaCallSite::digestOf)
            .findAny()
            .orElse(body.getOwner() + "." + body.getName() + body.getDesc());
    this.key = String.join(" ", instruction.desc, instruction.bsmArgs[2].toString(), identity);
  }

  static Optional<LambdaCallSite> of(Class<?> lambda) {
    return BY_LAMBDA.get(lambda);
  }

  static Optional<LambdaCallSite> find(Class<?> host, String key) {
    return BY_HOST.get(host).stream().filter(site -> site.key.equals(key)).findFirst();
  }

  Class<?> host() {
    return host;
  }

  /** Stays the same through a recompilation, for as long as the lambda's own code does. */
  String key() {
    return key;
  }

  /** A lambda that has captured these values, with primitives boxed. */
  Object make(@Nullable Object[] captured) {
    try {
      return factory().invokeWithArguments(captured);
    } catch (Throwable failed) {
      throw JvmInternals.unchecked(failed);
    }
  }

  /** A lambda whose captured values are all null or zero. */
  Object makeEmpty() {
    return make(zerosOf(Stream.of(Type.getArgumentTypes(instruction.desc))));
  }

  static @Nullable Object[] zerosOf(Stream<Type> types) {
    return types
        .map(type -> PrimitiveType.named(type.getClassName()))
        .map(primitive -> primitive == null ? null : primitive.box(0))
        .toArray();
  }

  /** The fields of a lambda's class that hold what it has captured, in order. */
  static List<Field> capturesOf(Class<?> lambda) {
    return Stream.of(lambda.getDeclaredFields()).filter(SerializedFields::moves).toList();
  }

  private synchronized MethodHandle factory()
      throws ReflectiveOperationException, LambdaConversionException {
    if (factory == null) {
      MethodHandles.Lookup lookup = JvmInternals.lookup().in(host);
      factory =
          LambdaMetafactory.metafactory(
                  lookup,
                  instruction.name,
                  typeOf(instruction.desc),
                  typeOf(instruction.bsmArgs[0].toString()),
                  bodyIn(lookup),
                  typeOf(instruction.bsmArgs[2].toString()))
              .getTarget();
    }
    return factory;
  }

  private MethodHandle bodyIn(MethodHandles.Lookup lookup) throws ReflectiveOperationException {
    Class<?> owner = lookup.findClass(body.getOwner().replace('/', '.'));
    MethodType type = typeOf(body.getDesc());
    return switch (body.getTag()) {
      case Opcodes.H_INVOKESTATIC -> lookup.findStatic(owner, body.getName(), type);
      case Opcodes.H_NEWINVOKESPECIAL -> lookup.findConstructor(owner, type);
      default -> lookup.findVirtual(owner, body.getName(), type);
    };
  }

  private MethodType typeOf(String descriptor) {
    return MethodType.fromMethodDescriptorString(descriptor, host.getClassLoader());
  }

  private boolean calls(List<String> method) {
    return method.equals(List.of(body.getOwner(), body.getName(), body.getDesc()));
  }

  private static List<LambdaCallSite> sitesIn(Class<?> host) {
    ClassNode code = new ClassNode();
    try (InputStream file = host.getResourceAsStream("/" + Type.getInternalName(host) + ".class")) {
      if (file == null) {
        return List.of();
      }
      new ClassReader(file).accept(code, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
    } catch (IOException failed) {
      throw new UncheckedIOException(failed);
    }
    return code.methods.stream()
        .flatMap(method -> Stream.of(method.instructions.toArray()))
        .filter(InvokeDynamicInsnNode.class::isInstance)
        .map(InvokeDynamicInsnNode.class::cast)
        .filter(made -> made.bsm.getName().equals("metafactory"))
        .filter(made -> INTERFACES.contains(Type.getReturnType(made.desc)))
        .map(made -> new LambdaCallSite(host, code, made))
        .toList();
  }

  private static String digestOf(MethodNode method) {
    ClassWriter alone = new ClassWriter(0);
    alone.visit(Opcodes.V17, 0, "Lambda", null, null, null);
    method.accept(alone.visitMethod(Opcodes.ACC_STATIC, "body", method.desc, null, null));
    return UUID.nameUUIDFromBytes(alone.toByteArray()).toString();
  }

  /** A lambda's class does not say where it was made, but it names the method that it calls. */
  private static Optional<LambdaCallSite> siteOf(Class<?> lambda) {
    String hostName = lambda.getName().replaceFirst("\\$\\$Lambda.*", "");
    Type[] captured =
        capturesOf(lambda).stream()
            .map(field -> Type.getType(field.getType()))
            .toArray(Type[]::new);
    String made = Type.getMethodDescriptor(Type.getType(lambda.getInterfaces()[0]), captured);
    List<List<String>> called = methodsNamedBy(lambda);
    List<LambdaCallSite> sites =
        Stream.of(lambda.getNestHost().getNestMembers())
            .filter(member -> member.getName().equals(hostName))
            .flatMap(host -> BY_HOST.get(host).stream())
            .filter(site -> site.instruction.desc.equals(made))
            .filter(site -> called.stream().anyMatch(site::calls))
            .toList();
    boolean certain = sites.stream().map(LambdaCallSite::key).distinct().count() == 1;
    return certain ? Optional.of(sites.get(0)) : Optional.empty();
  }

  /** The class, name and descriptor of each method in a class's constant pool. */
  private static List<List<String>> methodsNamedBy(Class<?> type) {
    try {
      Object pool = JvmInternals.call(Class.class.getDeclaredMethod("getConstantPool"), type);
      Class<?> access = requireNonNull(pool).getClass();
      Method tagAt = access.getMethod("getTagAt", int.class);
      Method memberAt = access.getMethod("getMemberRefInfoAt", int.class);
      return IntStream.range(
              1, (int) requireNonNull(JvmInternals.call(access.getMethod("getSize"), pool)))
          .filter(
              index -> String.valueOf(JvmInternals.call(tagAt, pool, index)).endsWith("METHODREF"))
          .mapToObj(
              index -> List.of((String[]) requireNonNull(JvmInternals.call(memberAt, pool, index))))
          .toList();
    } catch (NoSuchMethodException changed) {
      throw JvmInternals.unchecked(changed);
    }
  }
}
