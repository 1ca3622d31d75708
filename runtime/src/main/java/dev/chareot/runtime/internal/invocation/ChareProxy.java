package dev.chareot.runtime.internal.invocation;

import dev.chareot.runtime.NoCopy;
import dev.chareot.runtime.TypeTag;
import dev.chareot.runtime.internal.model.ChareReference;
import org.jspecify.annotations.Nullable;

/** The base of every typed proxy. {@link ProxyGenerator} writes a subclass for each interface. */
@NoCopy
@TypeTag("chareot.proxy")
public abstract class ChareProxy extends ChareReference {
  private final ProxyTarget target;
  private final long priority;

  protected ChareProxy(ProxyTarget target, long priority) {
    this.target = target;
    this.priority = priority;
  }

  /** A proxy, of the type that the target's handle was created with. */
  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
  public static <P> P proxy(ProxyTarget target) {
    return (P) of(target, 0);
  }

  public static ChareProxy of(ProxyTarget target, long priority) {
    return EntryInterface.of(target.collection()).prototype().sibling(target, priority);
  }

  @SuppressWarnings("unchecked") // The same target gives the same proxy class.
  public static <P> P withPriority(P proxy, long priority) {
    if (proxy instanceof ChareProxy known) {
      return (P) known.sibling(known.target, priority);
    }
    throw new IllegalArgumentException(proxy.getClass().getName() + " is not a proxy for chares");
  }

  /** Returns another proxy of this class. */
  protected abstract ChareProxy sibling(ProxyTarget target, long priority);

  /** Sends a call to the interface's method with this number. */
  protected final void send(Invocation invocation, int method) {
    send(invocation, EntryInterface.of(target.collection()).method(method));
  }

  final void send(Invocation invocation, EntryMethod method) {
    CallingThread caller = CallingThread.current();
    if (caller.capture() != null) {
      caller.capture().note(new BoundCall<>(this, method, invocation.arguments()));
    } else {
      invocation.snapshot(method);
      invocation.bind(method, priority);
      CallScope scope = method.scope();
      scope.interceptor().sending(invocation);
      caller.contextIn(scope).post(target, invocation);
    }
  }

  public final ProxyTarget target() {
    return target;
  }

  public final long priority() {
    return priority;
  }

  @Override
  public final boolean equals(@Nullable Object other) {
    return other instanceof ChareProxy proxy
        && target.equals(proxy.target)
        && priority == proxy.priority;
  }

  @Override
  public final int hashCode() {
    return target.hashCode();
  }

  @Override
  public final String toString() {
    return target.toString();
  }
}
