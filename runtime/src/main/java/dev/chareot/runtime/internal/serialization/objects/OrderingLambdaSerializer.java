package dev.chareot.runtime.internal.serialization.objects;

import static java.util.Objects.requireNonNull;

import com.esotericsoftware.kryo.io.Input;
import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.TypeTag;
import dev.chareot.runtime.internal.model.UnmovableException;
import dev.chareot.runtime.internal.model.UnreadableException;
import dev.chareot.runtime.internal.serialization.graph.CycleCompletion;
import dev.chareot.runtime.internal.serialization.graph.FieldAccessor;
import dev.chareot.runtime.internal.serialization.graph.ObjectSink;
import dev.chareot.runtime.internal.serialization.graph.ObjectSource;
import dev.chareot.runtime.internal.serialization.graph.TypeSerializer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Serializes a lambda that orders things: a comparator, or the function that one of the JDK's
 * comparators was made from. It is written as its place in its class's code, and what it captures.
 */
public final class OrderingLambdaSerializer extends TypeSerializer {
  private final Function<String, Class<?>> admit;
  private final Predicate<Class<?>> isChareots;

  /** Marks a lambda as a comparator's, which its interface alone does not show. */
  @TypeTag("chareot.key-extractor")
  public record KeyExtractor(@MemberTag(1) Object lambda) {}

  /**
   * The function gives the class of this name, if its lambdas may be rebuilt. The predicate tells
   * Chareot's own classes, whose lambdas have no name that would outlast a rename.
   */
  public OrderingLambdaSerializer(
      Function<String, Class<?>> admit, Predicate<Class<?>> isChareots) {
    super(KeyExtractor.class, Kind.LINKABLE);
    this.admit = admit;
    this.isChareots = isChareots;
  }

  static @Nullable Object unmarked(@Nullable Object value) {
    return value instanceof KeyExtractor extractor ? extractor.lambda() : value;
  }

  @Override
  public void write(Object value, ObjectSink out) {
    Object lambda = requireNonNull(unmarked(value));
    LambdaCallSite site =
        LambdaCallSite.of(lambda.getClass()).orElseThrow(() -> new UnmovableException("a lambda"));
    if (out.isStored() && isChareots.test(site.host())) {
      throw new UnmovableException("a lambda of " + site.host().getName());
    }
    out.bytes().writeString(site.host().getName());
    out.bytes().writeString(site.key());
    LambdaCallSite.capturesOf(lambda.getClass())
        .forEach(field -> out.reference(new FieldAccessor(field).get(lambda)));
  }

  @Override
  public Object read(ObjectSource in) {
    return siteIn(in.bytes()).make(in.remainingReferences());
  }

  @Override
  public Object allocate(int references, Input bytes) {
    return siteIn(bytes).makeEmpty();
  }

  @Override
  public @Nullable CycleCompletion link(Object empty, ObjectSource in) {
    FieldAccessor.copyFields(empty.getClass(), read(in), empty);
    return null;
  }

  @Override
  public String label(Object value, Object reference) {
    return "";
  }

  private LambdaCallSite siteIn(Input bytes) {
    Class<?> host = admit.apply(bytes.readString());
    return LambdaCallSite.find(host, bytes.readString())
        .orElseThrow(
            () ->
                new UnreadableException(
                    host.getName() + " no longer has the comparator that was saved"));
  }
}
