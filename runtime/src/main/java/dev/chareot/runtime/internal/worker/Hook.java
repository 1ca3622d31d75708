package dev.chareot.runtime.internal.worker;

/** The methods that the runtime calls on a chare, besides its entry methods. */
public enum Hook {
  ON_CREATE("onCreate"),
  ON_RESUME("onResume"),
  BEFORE_MOVE("beforeMove"),
  AFTER_MOVE("afterMove");

  private final String method;

  Hook(String method) {
    this.method = method;
  }

  public String method() {
    return method;
  }
}
