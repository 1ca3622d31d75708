package dev.chareot.runtime;

/**
 * Thrown by a program to refuse its arguments or input files. The command line prints the message
 * alone and exits with status 2, so it should name the file, the line and the cause.
 */
public final class BadInputException extends RuntimeException {
  /** Creates the exception with the whole text that the user will see. */
  public BadInputException(String message) {
    super(message);
  }
}
