package dev.chareot.runtime.internal.assembly;

import dev.chareot.runtime.Callback;
import dev.chareot.runtime.internal.invocation.CallbackResolver;
import dev.chareot.runtime.internal.invocation.InvocationSerializer;
import dev.chareot.runtime.internal.invocation.ProxySerializer;
import dev.chareot.runtime.internal.scheduling.ResidentSerializer;
import dev.chareot.runtime.internal.serialization.CallbackSerializer;
import dev.chareot.runtime.internal.serialization.graph.TypeSerializer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the serializers of the runtime's objects that do not move by their fields. */
final class RuntimeSerializers {
  private final List<TypeSerializer> families;
  private final TypeSerializer callbacks =
      new CallbackSerializer(CallbackResolver::resolve, CallbackResolver::resolveKept);

  RuntimeSerializers(RunContext run) {
    this.families =
        List.of(
            new HandleSerializer(run),
            new ProxySerializer(),
            new InvocationSerializer(),
            new ResidentSerializer(),
            new BulkyAnswerSerializer(run::newWireCodec));
  }

  @Nullable TypeSerializer find(Class<?> type) {
    if (type.isHidden() && Callback.class.isAssignableFrom(type)) {
      return callbacks;
    }
    return families.stream()
        .filter(each -> each.type().isAssignableFrom(type))
        .findAny()
        .orElse(null);
  }
}
