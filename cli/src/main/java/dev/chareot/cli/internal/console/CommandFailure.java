package dev.chareot.cli.internal.console;

import dev.chareot.runtime.BadInputException;
import dev.chareot.runtime.RunFailedException;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** What the user sees of an exception: one message, and the exit status. */
public record CommandFailure(int status, String message) {
  public static final String PREFIX = "chareot: ";
  public static final int RUN_FAILED = 1;
  private static final int BAD_INPUT = 2;
  private static final int FRAMES_SHOWN = 2;
  private static final int CAUSES_SEARCHED = 10;
  private static final List<String> NOT_USER_CODE =
      List.of(
          "java.",
          "jdk.",
          "sun.",
          "com.sun.",
          "akka.",
          "scala.",
          "com.esotericsoftware.",
          "dev.chareot.runtime.",
          "dev.chareot.machine.",
          "dev.chareot.benchmarks.",
          "dev.chareot.cli.");

  public static CommandFailure of(Throwable thrown) {
    if (thrown instanceof ParameterException usage) {
      return new CommandFailure(BAD_INPUT, usageMessage(usage));
    }
    if (thrown instanceof BadInputException) {
      return new CommandFailure(BAD_INPUT, String.valueOf(thrown.getMessage()));
    }
    if (ranOutOfMemory(thrown)) {
      return new CommandFailure(RUN_FAILED, OutOfMemoryHandler.MESSAGE);
    }
    if (thrown instanceof RunFailedException) {
      return new CommandFailure(
          RUN_FAILED, withUserFrames(String.valueOf(thrown.getMessage()), thrown.getCause()));
    }
    return new CommandFailure(RUN_FAILED, withUserFrames("the program failed: " + thrown, thrown));
  }

  private static String usageMessage(ParameterException usage) {
    CommandSpec command = usage.getCommandLine().getCommandSpec();
    String fault = String.valueOf(usage.getMessage());
    if (usage instanceof UnmatchedArgumentException stray && !stray.getUnmatched().isEmpty()) {
      String word = stray.getUnmatched().get(0).split("=", 2)[0];
      Set<String> names =
          word.startsWith("-") ? command.optionsMap().keySet() : command.subcommands().keySet();
      boolean isCommand = !word.startsWith("-") && !names.isEmpty();
      fault =
          SpellingHints.hinted(
              isCommand ? "there is no command '" + word + "'" : fault, word, names);
    }
    return fault.endsWith("?")
        ? fault
        : "%s; see '%s --help'".formatted(fault, command.qualifiedName());
  }

  private static boolean ranOutOfMemory(Throwable thrown) {
    return Stream.iterate(thrown, Objects::nonNull, Throwable::getCause)
        .limit(CAUSES_SEARCHED)
        .anyMatch(OutOfMemoryError.class::isInstance);
  }

  /** Puts the top frames of the user's own code under the message's first line. */
  private static String withUserFrames(String message, @Nullable Throwable cause) {
    if (cause == null) {
      return message;
    }
    Set<String> methods = new HashSet<>();
    Stream<String> frames =
        Stream.of(cause.getStackTrace())
            .filter(frame -> NOT_USER_CODE.stream().noneMatch(frame.getClassName()::startsWith))
            // The runtime generates classes beside the user's, and those have no source file.
            .filter(frame -> frame.getFileName() != null || !frame.getClassName().contains("$$"))
            // A bridge method repeats the real method's name with a misleading line number, so show
            // each method once.
            .filter(frame -> methods.add(frame.getClassName() + "." + frame.getMethodName()))
            .limit(FRAMES_SHOWN)
            .map(frame -> "  in " + frame);
    return Stream.of(message.lines().limit(1), frames, message.lines().skip(1))
        .flatMap(lines -> lines)
        .collect(Collectors.joining("\n"));
  }
}
