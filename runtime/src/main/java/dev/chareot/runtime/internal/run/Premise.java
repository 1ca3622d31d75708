package dev.chareot.runtime.internal.run;

import static java.util.Objects.requireNonNullElse;

import dev.chareot.runtime.Program;
import java.util.ArrayList;
import java.util.List;

/**
 * What the program is told. It stays the same when the run goes on elsewhere, so that the program
 * does again just what it did. Checkpoints hold it.
 *
 * @param program the name of its class
 * @param processors as at the very start, like the workers
 * @param mostProcessors the most that the run has had, and so the size of a group
 * @param mostJvms likewise, the size of a per-JVM group
 * @param growths the times that groups have grown, the earliest first
 */
public record Premise(
    String program,
    List<String> arguments,
    long seed,
    int processors,
    int workers,
    int mostProcessors,
    int mostJvms,
    List<Growth> growths) {
  /** The sizes that groups had for the program until it had sent more than so much. */
  record Growth(long sends, int processors, int jvms) {}

  /** A checkpoint need not name any growths. */
  public Premise {
    growths = requireNonNullElse(growths, List.of());
  }

  static Premise of(
      Program<?> program, List<String> arguments, Configuration configuration, Roster roster) {
    int processors = configuration.machine().processors();
    return new Premise(
        program.getClass().getName(),
        arguments,
        configuration.seedFor(program),
        processors,
        roster.workers(),
        processors,
        roster.jvms(),
        List.of());
  }

  Premise with(List<String> newArguments) {
    return new Premise(
        program, newArguments, seed, processors, workers, mostProcessors, mostJvms, growths);
  }

  /** The premise on a roster, for a program that last asked for a size after so many sends. */
  Premise grownTo(Roster roster, long sizedAt) {
    int newProcessors = Math.max(mostProcessors, roster.workerOfProcessor().length);
    int newJvms = Math.max(mostJvms, roster.jvms());
    if (newProcessors == mostProcessors && newJvms == mostJvms) {
      return this;
    }
    List<Growth> all = new ArrayList<>(growths);
    all.add(new Growth(sizedAt, mostProcessors, mostJvms));
    return new Premise(program, arguments, seed, processors, workers, newProcessors, newJvms, all);
  }

  /** A group's size, for a program that has sent so much. */
  public int groupSize(boolean perJvm, long sends) {
    for (Growth growth : growths) {
      if (sends <= growth.sends()) {
        return perJvm ? growth.jvms() : growth.processors();
      }
    }
    return perJvm ? mostJvms : mostProcessors;
  }
}
