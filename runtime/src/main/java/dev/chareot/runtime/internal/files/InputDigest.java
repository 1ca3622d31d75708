package dev.chareot.runtime.internal.files;

import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.TypeTag;

/**
 * What a checkpoint keeps of a file that its program may have read.
 *
 * @param path absolute if the program declared the file, and otherwise as its argument spells it
 * @param sha256 of the contents, in hexadecimal; empty for an argument's file that changed during
 *     the run, which is therefore taken for an output
 * @param declared false if the file is known only because an argument names it
 */
@TypeTag("chareot.input-digest")
public record InputDigest(
    @MemberTag(1) String path, @MemberTag(2) String sha256, @MemberTag(3) boolean declared) {}
