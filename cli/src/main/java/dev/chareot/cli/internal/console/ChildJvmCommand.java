package dev.chareot.cli.internal.console;

import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Builds the command that starts {@code chareot} again, in a JVM with the same class path and
 * options.
 */
public final class ChildJvmCommand {
  /** Options that open a port. They are not passed on, because only one JVM can have the port. */
  private static final Pattern FOR_ONE_JVM =
      Pattern.compile("-(agentlib:jdwp|Xrunjdwp|Dcom\\.sun\\.management\\.jmxremote).*");

  /**
   * Variables that a child must not inherit. Their contents are already among this JVM's options,
   * and would be applied twice.
   */
  private static final Set<String> OPTION_VARIABLES =
      Set.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS");

  private ChildJvmCommand() {}

  /** A command of this program, with further options for its JVM. */
  public static ProcessBuilder command(List<String> options, List<String> arguments) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
        .filter(FOR_ONE_JVM.asMatchPredicate().negate())
        .forEach(command::add);
    command.addAll(options);
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), "dev.chareot.cli.Main"));
    command.addAll(arguments);
    ProcessBuilder builder = new ProcessBuilder(command);
    builder.environment().keySet().removeAll(OPTION_VARIABLES);
    return builder;
  }
}
