package dev.chareot.runtime.internal.messaging;

import dev.chareot.runtime.NoCopy;
import dev.chareot.runtime.TypeTag;
import org.jspecify.annotations.Nullable;

/** The base of every typed proxy. {@link ProxyGenerator} writes a subclass for each interface. */
@TypeTag("chareot.proxy")
@NoCopy
public abstract class ChareProxy {
  private final Target target;
  private final long priority;

  protected ChareProxy(Target target, long priority) {
    this.target = target;
    this.priority = priority;
  }

  /** A proxy, of the type that the target's handle was created with. */
  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
  public static <P> P proxy(Target target) {
    return (P) of(target, 0);
  }

  public static ChareProxy of(Target target, long priority) {
    return target.collection().entries().prototype().sibling(target, priority);
  }

  @SuppressWarnings("unchecked") // The same target gives the same proxy class.
  public static <P> P withPriority(P proxy, long priority) {
    if (proxy instanceof ChareProxy known) {
      return (P) known.sibling(known.target, priority);
    }
    throw new IllegalArgumentException(proxy.getClass().getName() + " is not a proxy for chares");
  }

  /** Another proxy of this class. */
  protected abstract ChareProxy sibling(Target target, long priority);

  /** Sends a call to the interface's method with this number. */
  protected final void send(Invocation invocation, int method) {
    send(invocation, target.collection().entries().method(method));
  }

  final void send(Invocation invocation, EntryMethod method) {
    Caller caller = Caller.current();
    if (caller.capture() != null) {
      caller.capture().note(new BoundCall<>(this, method, invocation.arguments()));
    } else {
      invocation.snapshot(method);
      invocation.bind(method, priority, target.collection().run().inspector());
      caller.post(target, invocation);
    }
  }

  public final Target target() {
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
