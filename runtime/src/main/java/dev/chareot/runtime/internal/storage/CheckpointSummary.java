package dev.chareot.runtime.internal.storage;

import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.TypeTag;
import dev.chareot.runtime.internal.files.InputDigest;
import dev.chareot.runtime.internal.model.ProgramInputs;
import dev.chareot.runtime.internal.replay.ReplayJournal;
import dev.chareot.runtime.internal.serialization.PortableCodec;
import dev.chareot.runtime.internal.serialization.SerializerRegistry;
import dev.chareot.runtime.internal.storage.version1.Version1Reader;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The part of a checkpoint that can be read before the program has run.
 *
 * @param setup the outline of the program's setup
 * @param lines how many the program had printed
 * @param groupsTakeSteps whether a group's members sync, so that a new one could not catch up
 * @param inputFiles the files that the program has read; null in a checkpoint of version 1
 */
@TypeTag("chareot.checkpoint-summary")
public record CheckpointSummary(
    @MemberTag(1) int step,
    @MemberTag(2) ProgramInputs inputs,
    @MemberTag(3) String setup,
    @MemberTag(4) long lines,
    @MemberTag(5) ReplayJournal.Saved journal,
    @MemberTag(6) boolean groupsTakeSteps,
    @MemberTag(7) @Nullable List<InputDigest> inputFiles) {
  byte[] toBytes() {
    return codec().write(this);
  }

  static CheckpointSummary fromBytes(byte[] bytes) {
    return codec().read(bytes, CheckpointSummary.class);
  }

  private static PortableCodec codec() {
    SerializerRegistry types = new SerializerRegistry(CheckpointSummary.class);
    return PortableCodec.forStorage(types, new Version1Reader(types, null)::readAll);
  }
}
