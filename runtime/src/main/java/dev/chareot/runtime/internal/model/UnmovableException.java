package dev.chareot.runtime.internal.model;

import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.TypeTag;

/** Thrown when a value has to be serialized or copied, and cannot be. */
@TypeTag("chareot.unmovable-value")
public final class UnmovableException extends AbortException {
  /** The path of a value that lies in no object of the program's. */
  public static final String NO_PATH = "a value";

  @MemberTag(1)
  private final String path;

  @MemberTag(2)
  private final String what;

  /**
   * Creates the exception from a noun phrase, such as "a lambda". The serializer that catches it
   * adds the path.
   */
  public UnmovableException(String what) {
    this(NO_PATH, what);
  }

  public UnmovableException(String path, String what) {
    super(path + " cannot move between JVMs or into a checkpoint: it is " + what + ". " + advice());
    this.path = path;
    this.what = what;
  }

  public static String advice() {
    return "Keep plain data there, use job.registerSerializer, or make the field transient and"
        + " rebuild it in afterMove()";
  }

  public String path() {
    return path;
  }

  public String what() {
    return what;
  }
}
