package dev.chareot.runtime.internal.model;

import static java.util.Objects.requireNonNullElse;

import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.Program;
import dev.chareot.runtime.TypeTag;
import java.util.ArrayList;
import java.util.List;

/**
 * The arguments, seed and machine size that the program sees. They are fixed for the whole run and
 * saved in checkpoints, so that a replay repeats the original.
 *
 * @param program the tag or the name of its class
 * @param processors as at the very start, like the workers
 * @param mostProcessors the most that the run has had, and so the size of a group
 * @param mostJvms likewise, the size of a per-JVM group
 * @param growths the times that groups have grown, the earliest first
 */
@TypeTag("chareot.program-inputs")
public record ProgramInputs(
    @MemberTag(1) String program,
    @MemberTag(2) List<String> arguments,
    @MemberTag(3) long seed,
    @MemberTag(4) int processors,
    @MemberTag(5) int workers,
    @MemberTag(6) int mostProcessors,
    @MemberTag(7) int mostJvms,
    @MemberTag(8) List<Growth> growths) {
  /** The sizes that the program saw for groups, up to and including this count of its sends. */
  @TypeTag("chareot.group-growth")
  record Growth(@MemberTag(1) long sends, @MemberTag(2) int processors, @MemberTag(3) int jvms) {}

  /** A checkpoint from before groups could grow has no list of growths. */
  public ProgramInputs {
    growths = requireNonNullElse(growths, List.of());
  }

  public static ProgramInputs of(
      Program<?> program, List<String> arguments, RunConfiguration configuration, Roster roster) {
    int processors = configuration.machine().processors();
    return new ProgramInputs(
        StableNames.of(program.getClass()),
        arguments,
        configuration.seedFor(program),
        processors,
        roster.workers(),
        processors,
        roster.jvms(),
        List.of());
  }

  public ProgramInputs with(List<String> newArguments) {
    return new ProgramInputs(
        program, newArguments, seed, processors, workers, mostProcessors, mostJvms, growths);
  }

  /**
   * Returns these inputs with groups that are large enough for a roster.
   *
   * @param sizedAt the program's count of sends when it last asked for a group's size
   */
  public ProgramInputs grownTo(Roster roster, long sizedAt) {
    int newProcessors = Math.max(mostProcessors, roster.processors());
    int newJvms = Math.max(mostJvms, roster.jvms());
    if (newProcessors == mostProcessors && newJvms == mostJvms) {
      return this;
    }
    List<Growth> all = new ArrayList<>(growths);
    all.add(new Growth(sizedAt, mostProcessors, mostJvms));
    return new ProgramInputs(
        program, arguments, seed, processors, workers, newProcessors, newJvms, all);
  }

  /** Returns the size of a group as the program saw it after this many sends. */
  public int groupSize(boolean perJvm, long sends) {
    for (Growth growth : growths) {
      if (sends <= growth.sends()) {
        return perJvm ? growth.jvms() : growth.processors();
      }
    }
    return perJvm ? mostJvms : mostProcessors;
  }
}
