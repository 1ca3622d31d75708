package dev.chareot.runtime.internal.invocation;

import dev.chareot.runtime.Callback;
import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.NoCopy;
import dev.chareot.runtime.TypeTag;
import dev.chareot.runtime.internal.model.ResolvedCallback;
import org.jspecify.annotations.Nullable;

/** A call on a proxy, noted now to be made later. As a callback it replaces its last argument. */
@NoCopy
@TypeTag("chareot.bound-call")
public record BoundCall<T>(
    @MemberTag(1) ChareProxy proxy,
    @MemberTag(2) EntryMethod method,
    @MemberTag(3) @Nullable Object[] arguments)
    implements Callback<T>, ResolvedCallback {

  @Override
  public void send(T value) {
    proxy.send(
        new BoxedInvocation(
            argumentsEndingIn(
                value instanceof Callback<?> callback
                    ? CallbackResolver.resolve(callback)
                    : value)),
        method);
  }

  /** Makes the call with the arguments that were recorded. */
  public void send() {
    proxy.send(new BoxedInvocation(arguments), method);
  }

  /**
   * Returns this call without its last argument, so that it does not keep the sample value alive.
   */
  BoundCall<T> withoutValue() {
    return new BoundCall<T>(proxy, method, argumentsEndingIn(null)).snapshot();
  }

  /**
   * Returns this call with copies of its arguments, so that later changes by the caller do not
   * reach it.
   */
  BoundCall<T> snapshot() {
    Invocation call = new BoxedInvocation(arguments);
    call.snapshot(method);
    return new BoundCall<>(proxy, method, call.arguments());
  }

  private @Nullable Object[] argumentsEndingIn(@Nullable Object value) {
    @Nullable Object[] filled = arguments.clone();
    filled[filled.length - 1] = value;
    return filled;
  }
}
