package dev.chareot.runtime.internal.model;

import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.TypeTag;

/**
 * The machine's size and the last step of the run that wrote a checkpoint. A restart may change
 * both.
 */
@TypeTag("chareot.run-size")
public record SavedRunSize(@MemberTag(1) int processors, @MemberTag(2) int lastStep) {}
