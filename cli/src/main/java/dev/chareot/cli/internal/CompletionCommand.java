package dev.chareot.cli.internal;

import dev.chareot.apps.BundledPrograms;
import dev.chareot.cli.internal.balancing.BalancerLookup;
import dev.chareot.cli.internal.bench.BenchCommand;
import dev.chareot.cli.internal.console.Choice;
import dev.chareot.cli.internal.console.HelpFlag;
import dev.chareot.cli.internal.console.Streams;
import dev.chareot.cli.internal.console.Subcommand;
import dev.chareot.machine.Machine;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.Spec;

/** Prints a script that completes commands, flags and the names that they take. */
@Command(
    name = "completion",
    description = "Print the completion script for Bash and Zsh.",
    footer = "  source <(chareot completion)")
final class CompletionCommand implements Subcommand {
  @Spec CommandSpec self = CommandSpec.create();

  @Mixin HelpFlag help = new HelpFlag();

  @Override
  public void run(Streams streams) {
    CommandSpec root = CommandSpec.create().name(self.root().name());
    self.root()
        .subcommands()
        .forEach((name, command) -> root.addSubcommand(name, offering(command)));
    streams.out().print(AutoComplete.bash(root.name(), new CommandLine(root)));
  }

  /** A copy of a command that knows the names, which other commands should not wait to list. */
  private static CommandSpec offering(CommandLine command) {
    CommandSpec copy = CommandSpec.create();
    for (OptionSpec flag : command.getCommandSpec().options()) {
      copy.addOption(
          OptionSpec.builder(flag.names())
              .type(flag.type())
              .paramLabel(flag.paramLabel())
              .completionCandidates(values(flag, flag.longestName()))
              .build());
    }
    for (PositionalParamSpec word : command.getCommandSpec().positionalParameters()) {
      copy.addPositional(
          PositionalParamSpec.builder()
              .index("0")
              .type(word.type())
              .paramLabel(word.paramLabel())
              .completionCandidates(values(word, command.getCommandName()))
              .build());
    }
    return copy;
  }

  private static @Nullable List<String> values(ArgSpec argument, String flagOrCommand) {
    if (argument.type().isEnum()) {
      return Choice.spellings(argument.type());
    }
    return switch (flagOrCommand) {
      case "run" -> BundledPrograms.names();
      case "bench" -> BenchCommand.NAMES;
      case "machines", "--machine" -> Machine.presets();
      case "--balancer", "--balancers" -> BalancerLookup.all(Commands.class.getClassLoader());
      default -> null;
    };
  }
}
