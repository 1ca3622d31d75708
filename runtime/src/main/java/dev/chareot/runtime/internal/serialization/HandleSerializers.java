package dev.chareot.runtime.internal.serialization;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.chareot.runtime.Callback;
import dev.chareot.runtime.internal.messaging.Callbacks;
import dev.chareot.runtime.internal.messaging.ChareProxy;
import dev.chareot.runtime.internal.messaging.Target;
import dev.chareot.runtime.internal.run.Catalog;
import dev.chareot.runtime.internal.run.Shared;

/** Serializers for the things that stand for something else: shared objects, proxies, callbacks. */
final class HandleSerializers {
  private HandleSerializers() {}

  static final class OfShared extends Serializer<Shared> {
    private final Catalog catalog;

    OfShared(Catalog catalog) {
      this.catalog = catalog;
    }

    @Override
    public void write(Kryo kryo, Output output, Shared value) {
      output.writeVarInt(catalog.numberOf(value), true);
    }

    @Override
    public Shared read(Kryo kryo, Input input, Class<? extends Shared> type) {
      return catalog.shared(input.readVarInt(true));
    }
  }

  static final class OfProxy extends Serializer<ChareProxy> {
    @Override
    public void write(Kryo kryo, Output output, ChareProxy proxy) {
      kryo.writeClassAndObject(output, proxy.target());
      output.writeVarLong(proxy.priority(), false);
    }

    @Override
    public ChareProxy read(Kryo kryo, Input input, Class<? extends ChareProxy> type) {
      return ChareProxy.of((Target) kryo.readClassAndObject(input), input.readVarLong(false));
    }
  }

  /** No lambda is serialized. A callback is replaced by the call that it makes. */
  static final class OfLambda extends Serializer<Object> {
    @Override
    public void write(Kryo kryo, Output output, Object lambda) {
      if (!(lambda instanceof Callback<?> callback)) {
        throw new Unmovable("a value", "a lambda");
      }
      kryo.writeClassAndObject(output, Callbacks.resolveKept(callback));
    }

    @Override
    public Object read(Kryo kryo, Input input, Class<?> type) {
      return kryo.readClassAndObject(input);
    }
  }
}
