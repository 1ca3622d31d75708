package dev.chareot.runtime.internal.cluster;

import dev.chareot.runtime.BadInputException;
import dev.chareot.runtime.RunFailedException;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The text and stack trace of an exception in another JVM. */
record RemoteFailure(String text, List<Frame> frames) {
  record Frame(String type, String method, @Nullable String file, int line) {}

  static RemoteFailure of(Throwable thrown) {
    return new RemoteFailure(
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

  /** A failure's message, with its class unless the message was written for users. */
  static String describe(Throwable failure) {
    boolean explained =
        failure instanceof RunFailedException || failure instanceof BadInputException;
    return explained ? String.valueOf(failure.getMessage()) : failure.toString();
  }

  /** An exception with the same text and stack. */
  RuntimeException toException() {
    RuntimeException exception = new RuntimeException("in another JVM: " + text);
    exception.setStackTrace(
        frames.stream()
            .map(at -> new StackTraceElement(at.type(), at.method(), at.file(), at.line()))
            .toArray(StackTraceElement[]::new));
    return exception;
  }
}
