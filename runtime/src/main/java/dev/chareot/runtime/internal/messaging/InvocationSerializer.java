package dev.chareot.runtime.internal.messaging;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.chareot.runtime.internal.timeline.SeenMessage;
import dev.chareot.runtime.observation.TraceEvent;
import java.util.Arrays;

/** Takes a call to another JVM, whose generated classes have other names. */
public final class InvocationSerializer extends Serializer<Invocation> {
  @Override
  public void write(Kryo kryo, Output output, Invocation invocation) {
    kryo.writeObject(output, invocation.method());
    output.writeVarLong(invocation.priority(), false);
    output.writeVarLong(invocation.bytes(), true);
    for (Object argument : invocation.arguments()) {
      kryo.writeClassAndObject(output, argument);
    }
    kryo.writeObjectOrNull(output, invocation.stamp(), TraceEvent.Send.class);
    kryo.writeObjectOrNull(output, invocation.seen(), SeenMessage.class);
    invocation.requireUnchanged();
  }

  @Override
  public Invocation read(Kryo kryo, Input input, Class<? extends Invocation> type) {
    EntryMethod method = kryo.readObject(input, EntryMethod.class);
    long priority = input.readVarLong(false);
    long bytes = input.readVarLong(true);
    Object[] arguments = new Object[method.parameterCount()];
    Arrays.setAll(arguments, parameter -> kryo.readClassAndObject(input));
    Invocation invocation = new BoxedInvocation(arguments);
    invocation.bind(method, priority, bytes, method.collection().run().inspector());
    invocation.stamp(kryo.readObjectOrNull(input, TraceEvent.Send.class));
    invocation.seen(kryo.readObjectOrNull(input, SeenMessage.class));
    return invocation;
  }
}
