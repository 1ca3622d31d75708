package dev.chareot.runtime.internal.checkpoint;

import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.TypeTag;
import dev.chareot.runtime.internal.files.InputDigest;
import dev.chareot.runtime.internal.run.Premise;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The part of a checkpoint that can be read before the program has run.
 *
 * @param setup the outline of the program's setup
 * @param lines how many the program had printed
 * @param groupsTakeSteps whether a group's members sync, so that a new one could not catch up
 * @param inputs the files that the program has read; null in a checkpoint of version 1
 */
@TypeTag("chareot.checkpoint-summary")
public record Summary(
    @MemberTag(1) int step,
    @MemberTag(2) Premise premise,
    @MemberTag(3) String setup,
    @MemberTag(4) long lines,
    @MemberTag(5) Journal.Saved journal,
    @MemberTag(6) boolean groupsTakeSteps,
    @MemberTag(7) @Nullable List<InputDigest> inputs) {}
