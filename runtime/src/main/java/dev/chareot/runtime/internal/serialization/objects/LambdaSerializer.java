package dev.chareot.runtime.internal.serialization.objects;

import static java.util.Objects.requireNonNull;

import com.esotericsoftware.kryo.io.Input;
import dev.chareot.runtime.internal.model.UnmovableException;
import dev.chareot.runtime.internal.model.UnreadableException;
import dev.chareot.runtime.internal.serialization.graph.CycleCompletion;
import dev.chareot.runtime.internal.serialization.graph.FieldAccessor;
import dev.chareot.runtime.internal.serialization.graph.JvmInternals;
import dev.chareot.runtime.internal.serialization.graph.ObjectSink;
import dev.chareot.runtime.internal.serialization.graph.ObjectSource;
import dev.chareot.runtime.internal.serialization.graph.TypeSerializer;
import java.io.Serializable;
import java.lang.invoke.MethodHandleInfo;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Comparator;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/**
 * Serializes a {@link Serializable} lambda, as the JDK's comparators are. Only the class that holds
 * the lambda can rebuild it, and that class accepts none but its own.
 */
public final class LambdaSerializer extends TypeSerializer {
  private static final int TEXTS = 7;

  private final Function<String, Class<?>> admit;
  private final Predicate<Class<?>> isChareots;

  /**
   * The function gives the class of this name, if its lambdas may be rebuilt. The predicate tells
   * Chareot's own classes, whose lambdas have no name that would outlast a rename.
   */
  public LambdaSerializer(Function<String, Class<?>> admit, Predicate<Class<?>> isChareots) {
    super(SerializedLambda.class, Kind.LINKABLE);
    this.admit = admit;
    this.isChareots = isChareots;
  }

  @Override
  public void write(Object value, ObjectSink out) {
    SerializedLambda lambda = describe(value);
    String host = lambda.getCapturingClass().replace('/', '.');
    try {
      Class<?> admitted = admit.apply(host);
      if (out.isStored() && isChareots.test(admitted)) {
        throw new UnmovableException("a lambda of " + host);
      }
    } catch (UnreadableException foreign) {
      throw new UnmovableException("a lambda of " + host);
    }
    out.bytes().writeString(host);
    out.writeCount(lambda.getImplMethodKind());
    Stream.of(
            lambda.getFunctionalInterfaceClass(),
            lambda.getFunctionalInterfaceMethodName(),
            lambda.getFunctionalInterfaceMethodSignature(),
            lambda.getImplClass(),
            lambda.getImplMethodName(),
            lambda.getImplMethodSignature(),
            lambda.getInstantiatedMethodType())
        .forEach(out.bytes()::writeString);
    for (int captured = 0; captured < lambda.getCapturedArgCount(); captured++) {
      Object part = lambda.getCapturedArg(captured);
      boolean extractor =
          host.equals(Comparator.class.getName())
              && part != null
              && part.getClass().isHidden()
              && !(part instanceof Serializable);
      out.reference(extractor ? new OrderingLambdaSerializer.KeyExtractor(part) : part);
    }
  }

  private static SerializedLambda describe(Object lambda) {
    try {
      Method writeReplace = lambda.getClass().getDeclaredMethod("writeReplace");
      return (SerializedLambda) requireNonNull(JvmInternals.call(writeReplace, lambda));
    } catch (NoSuchMethodException notSerializable) {
      throw new UnmovableException("a lambda");
    }
  }

  @Override
  public Object read(ObjectSource in) {
    @Nullable Object[] captured = in.remainingReferences();
    // The simulator passes on what it cannot serialize, which may be the mark around a lambda.
    Arrays.setAll(captured, part -> OrderingLambdaSerializer.unmarked(captured[part]));
    return rebuild(in.bytes(), (kind, signature) -> captured);
  }

  @Override
  public Object allocate(int references, Input bytes) {
    return rebuild(bytes, (kind, signature) -> zeros(references, kind, signature));
  }

  @Override
  public @Nullable CycleCompletion link(Object empty, ObjectSource in) {
    FieldAccessor.copyFields(empty.getClass(), read(in), empty);
    return null;
  }

  /** What a lambda captures is its method's receiver, if any, and then its first arguments. */
  private static @Nullable Object[] zeros(int count, int kind, String signature) {
    boolean hasReceiver =
        kind != MethodHandleInfo.REF_invokeStatic && kind != MethodHandleInfo.REF_newInvokeSpecial;
    Stream<Type> receiver = hasReceiver ? Stream.of(Type.getType(Object.class)) : Stream.empty();
    return LambdaCallSite.zerosOf(
        Stream.concat(receiver, Stream.of(Type.getArgumentTypes(signature))).limit(count));
  }

  private Object rebuild(Input in, BiFunction<Integer, String, @Nullable Object[]> captured) {
    Class<?> host = admit.apply(in.readString());
    int kind = in.readVarInt(true);
    String[] texts = Stream.generate(in::readString).limit(TEXTS).toArray(String[]::new);
    SerializedLambda lambda =
        new SerializedLambda(
            host,
            texts[0],
            texts[1],
            texts[2],
            kind,
            texts[3],
            texts[4],
            texts[5],
            texts[6],
            captured.apply(kind, texts[5]));
    try {
      return requireNonNull(
          JvmInternals.call(
              host.getDeclaredMethod("$deserializeLambda$", SerializedLambda.class), lambda));
    } catch (NoSuchMethodException | IllegalArgumentException changed) {
      throw new UnreadableException(host.getName() + " no longer has the lambda that was saved");
    }
  }

  @Override
  public String label(Object value, Object reference) {
    return "";
  }
}
