package dev.chareot.runtime.internal.messaging;

import dev.chareot.runtime.internal.serialization.Sizer;
import org.jspecify.annotations.Nullable;

/** A call whose arguments were put together at run time, as a callback's are. */
final class BoxedInvocation extends Invocation {
  private final @Nullable Object[] arguments;

  BoxedInvocation(@Nullable Object[] arguments) {
    this.arguments = arguments;
  }

  @Override
  public void invoke(Object chare) throws Exception {
    Signatures.invoke(method().reflected(), chare, arguments);
  }

  @Override
  public @Nullable Object[] arguments() {
    return arguments;
  }

  @Override
  protected long objectBytes() {
    long bytes = 0;
    for (int parameter : method().objectParameters()) {
      bytes += Sizer.bytesOf(arguments[parameter]);
    }
    return bytes;
  }
}
