package dev.chareot.runtime.internal.serialization.objects;

import dev.chareot.runtime.internal.serialization.graph.Serializer;
import dev.chareot.runtime.internal.serialization.graph.Sink;
import dev.chareot.runtime.internal.serialization.graph.Source;
import dev.chareot.runtime.internal.serialization.graph.Unmovable;
import dev.chareot.runtime.internal.serialization.graph.Unreadable;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Serializes a lambda that orders things and captures nothing: a comparator, or the function that
 * one of the JDK's comparators was made from. It is written as its place in its class's code.
 */
public final class OrderingLambdaSerializer extends Serializer {
  private final Function<String, Class<?>> admit;

  /** Marks a lambda as a comparator's, which its interface alone does not show. */
  public record KeyExtractor(Object lambda) {}

  /** The function gives the class of this name, if its lambdas may be rebuilt. */
  public OrderingLambdaSerializer(Function<String, Class<?>> admit) {
    super(KeyExtractor.class, Kind.LEAF);
    this.admit = admit;
  }

  @Override
  public Object replace(Object value) {
    Class<?> lambda = lambdaOf(value);
    if (Stream.of(lambda.getDeclaredFields()).anyMatch(MovingFields::moves)) {
      throw new Unmovable("a lambda that uses a variable from outside it");
    }
    if (LambdaSite.of(lambda).isEmpty()) {
      throw new Unmovable("a lambda");
    }
    return value;
  }

  @Override
  public void write(Object value, Sink out) {
    LambdaSite site = LambdaSite.of(lambdaOf(value)).orElseThrow();
    out.bytes().writeString(site.host().getName());
    out.bytes().writeString(site.key());
  }

  @Override
  public Object read(Source in) {
    Class<?> host = admit.apply(in.readText());
    return LambdaSite.find(host, in.readText())
        .orElseThrow(
            () -> new Unreadable(host.getName() + " no longer has the comparator that was saved"))
        .instance();
  }

  private static Class<?> lambdaOf(Object value) {
    return (value instanceof KeyExtractor extractor ? extractor.lambda() : value).getClass();
  }
}
