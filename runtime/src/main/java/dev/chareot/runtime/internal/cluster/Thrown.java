package dev.chareot.runtime.internal.cluster;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An exception of another JVM, as text. */
record Thrown(String text, List<Frame> frames) {
  record Frame(String type, String method, @Nullable String file, int line) {}

  static Thrown of(Throwable thrown) {
    return new Thrown(
        thrown.toString(),
        Stream.of(thrown.getStackTrace())
            .map(
                at ->
                    new Frame(
                        at.getClassName(),
                        at.getMethodName(),
                        at.getFileName(),
                        at.getLineNumber()))
            .toList());
  }

  /** An exception with the same text and stack. */
  RuntimeException revive() {
    RuntimeException revived = new RuntimeException("in another JVM: " + text);
    revived.setStackTrace(
        frames.stream()
            .map(at -> new StackTraceElement(at.type(), at.method(), at.file(), at.line()))
            .toArray(StackTraceElement[]::new));
    return revived;
  }
}
