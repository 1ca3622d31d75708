package dev.chareot.runtime.internal.callbacks;

import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.TypeTag;
import org.jspecify.annotations.Nullable;

/** Thrown when a callback cannot be turned into one call, with the reason. */
@TypeTag("chareot.callback-refusal")
public final class CallbackRefusal extends IllegalArgumentException {
  static final String RULE =
      "a callback must make one call on a proxy or channel, with the value, unchanged, as the last"
          + " argument, and do nothing else";

  @MemberTag(1)
  private final String fault;

  @MemberTag(2)
  private final boolean located;

  /** Creates a refusal. The fault is a phrase that follows the words "this one". */
  public CallbackRefusal(String fault) {
    this(fault, false, null);
  }

  public CallbackRefusal(String fault, Throwable cause) {
    this(fault, false, cause);
  }

  private CallbackRefusal(String fault, boolean located, @Nullable Throwable cause) {
    super(
        RULE
            + "; this one "
            + fault
            + ". Move the rest into the entry method that gets the value; to reach this chare,"
            + " call through self(...)",
        cause);
    this.fault = fault;
    this.located = located;
  }

  /** Returns this refusal with a place in the source, unless it has one already. */
  CallbackRefusal at(String location) {
    return located ? this : new CallbackRefusal(fault + " (" + location + ")", true, null);
  }
}
