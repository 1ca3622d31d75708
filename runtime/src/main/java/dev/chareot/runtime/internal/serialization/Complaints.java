package dev.chareot.runtime.internal.serialization;

import com.esotericsoftware.kryo.KryoException;
import dev.chareot.runtime.internal.run.Abort;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns Kryo's exceptions into messages that name the field at fault. */
final class Complaints {
  /** A line of the trace that Kryo adds to its exceptions: a field, then its class. */
  private static final Pattern TRACE_LINE =
      Pattern.compile("^(\\S+) \\((\\S+)\\)$", Pattern.MULTILINE);

  private static final String RUNTIME = "dev.chareot.runtime.internal.";
  private static final int LONGEST_PATH = 12;

  private Complaints() {}

  /**
   * Why a value could not be written.
   *
   * @param wrapped whether the runtime's own objects enclose the program's; the path leaves them
   *     out
   */
  static Abort ofWriting(Object value, boolean wrapped, KryoException failed) {
    Deque<String> path = new ArrayDeque<>();
    String owner =
        value instanceof Object[] ? "an argument" : simpleName(value.getClass().getName());

    Matcher line = TRACE_LINE.matcher(String.valueOf(failed.getMessage()));
    while (line.find() && path.size() < LONGEST_PATH) {
      if (!wrapped || !line.group(2).startsWith(RUNTIME)) {
        path.addFirst(line.group(1));
        owner = wrapped ? simpleName(line.group(2)) : owner;
      }
    }
    path.addFirst(wrapped && path.isEmpty() ? "a value" : owner);
    Throwable cause = rootOf(failed);
    if (cause instanceof Unmovable unmovable) {
      return unmovable.at(String.join(".", path));
    }
    return cause instanceof Abort abort
        ? abort
        : new Unmovable(String.join(".", path), "beyond the serializer (" + cause + ")");
  }

  /** Why bytes could not be read. */
  static Unreadable ofReading(RuntimeException failed) {
    Throwable cause = rootOf(failed);
    String text = cause instanceof Abort ? String.valueOf(cause.getMessage()) : cause.toString();
    return new Unreadable(text.lines().findFirst().orElse(""));
  }

  private static Throwable rootOf(Throwable failed) {
    Throwable cause = failed;
    while (cause.getCause() != null && !(cause instanceof Abort)) {
      cause = cause.getCause();
    }
    return cause;
  }

  private static String simpleName(String className) {
    return className.substring(
        Math.max(className.lastIndexOf('.'), className.lastIndexOf('$')) + 1);
  }
}
