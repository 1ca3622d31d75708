package dev.chareot.runtime.internal.run;

import dev.chareot.runtime.Program;
import java.util.List;

/**
 * What the program is told. It stays the same when the run goes on elsewhere, so that the program
 * does again just what it did. Checkpoints hold it.
 *
 * @param program the name of its class
 * @param processors as at the very start, like the workers
 * @param mostProcessors the most that the run has had, and so the size of a group
 * @param mostJvms likewise, the size of a per-JVM group
 */
public record Premise(
    String program,
    List<String> arguments,
    long seed,
    int processors,
    int workers,
    int mostProcessors,
    int mostJvms) {
  static Premise of(
      Program<?> program, List<String> arguments, Configuration configuration, Roster roster) {
    int processors = configuration.machine().processors();
    return new Premise(
        program.getClass().getName(),
        arguments,
        configuration.seed(),
        processors,
        roster.workers(),
        processors,
        roster.jvms());
  }

  Premise with(List<String> newArguments) {
    return new Premise(program, newArguments, seed, processors, workers, mostProcessors, mostJvms);
  }

  Premise grownTo(Roster roster) {
    return new Premise(
        program,
        arguments,
        seed,
        processors,
        workers,
        Math.max(mostProcessors, roster.workerOfProcessor().length),
        Math.max(mostJvms, roster.jvms()));
  }
}
