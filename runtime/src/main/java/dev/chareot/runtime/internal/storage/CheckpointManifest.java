package dev.chareot.runtime.internal.storage;

import dev.chareot.runtime.internal.model.UnreadableException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.zip.CRC32C;

/**
 * The file that makes a folder of shards a checkpoint. It is a {@link SectionFile} of two sections:
 * the summary, and the index. The index is the count of shards and, for each, its number, the count
 * of its sections, and each section's length and CRC-32C. A shard's file is just those sections.
 *
 * @param index the sections of each shard, by its number
 */
record CheckpointManifest(CheckpointSummary summary, SortedMap<Integer, List<SectionEntry>> index) {
  static final String FILE_NAME = "manifest";
  static final int VERSION = 2;

  private static final String SHARD_PREFIX = "shard-";
  private static final Pattern OWN_FILE = Pattern.compile(FILE_NAME + "|" + SHARD_PREFIX + "\\d+");

  record SectionEntry(int length, int checksum) {
    static SectionEntry of(byte[] section) {
      CRC32C checksum = new CRC32C();
      checksum.update(section);
      return new SectionEntry(section.length, (int) checksum.getValue());
    }
  }

  static String shardName(int shard) {
    return SHARD_PREFIX + shard;
  }

  /** Whether a file in a checkpoint's folder is part of the checkpoint. */
  static boolean isPart(Path file) {
    return OWN_FILE.matcher(file.getFileName().toString()).matches();
  }

  void write(OutputStream file) throws IOException {
    ByteArrayOutputStream table = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(table);
    out.writeInt(index.size());
    for (Map.Entry<Integer, List<SectionEntry>> shard : index.entrySet()) {
      out.writeInt(shard.getKey());
      out.writeInt(shard.getValue().size());
      for (SectionEntry section : shard.getValue()) {
        out.writeInt(section.length());
        out.writeInt(section.checksum());
      }
    }
    new SectionFile(VERSION, List.of(summary.toBytes(), table.toByteArray())).write(file);
  }

  /**
   * Decodes a manifest's sections.
   *
   * @throws UnreadableException if they are not a manifest's
   */
  static CheckpointManifest of(List<byte[]> sections) throws IOException {
    UnreadableException.unless(sections.size() == 2, "its manifest has been altered");
    DataInputStream in = new DataInputStream(new ByteArrayInputStream(sections.get(1)));
    SortedMap<Integer, List<SectionEntry>> index = new TreeMap<>();
    for (int shards = in.readInt(); shards > 0; shards--) {
      List<SectionEntry> entries = new ArrayList<>();
      index.put(in.readInt(), entries);
      for (int count = in.readInt(); count > 0; count--) {
        SectionEntry entry = new SectionEntry(in.readInt(), in.readInt());
        UnreadableException.unless(entry.length() > 0, "its manifest has been altered");
        entries.add(entry);
      }
    }
    return new CheckpointManifest(CheckpointSummary.fromBytes(sections.get(0)), index);
  }

  /**
   * Returns the checkpoint whose shards lie in a folder. The shards are read again whenever its
   * sections are asked for.
   */
  Checkpoint checkpointIn(Path folder) {
    long bytes = index.values().stream().mapToLong(CheckpointManifest::bytesOf).sum();
    return new Checkpoint(
        folder.toString(),
        summary,
        bytes,
        reader ->
            index.forEach(
                (shard, entries) -> readShard(folder, shardName(shard), entries, reader)));
  }

  private static long bytesOf(List<SectionEntry> entries) {
    return entries.stream().mapToLong(SectionEntry::length).sum();
  }

  private static void readShard(
      Path folder, String name, List<SectionEntry> entries, Consumer<byte[]> reader) {
    Path file = folder.resolve(name);
    try (DataInputStream in = new DataInputStream(Files.newInputStream(file))) {
      if (Files.size(file) != bytesOf(entries)) {
        throw Checkpoint.refusal(folder, "its " + name + " is cut off or has been altered");
      }
      for (SectionEntry entry : entries) {
        byte[] section = new byte[entry.length()];
        in.readFully(section);
        if (!entry.equals(SectionEntry.of(section))) {
          throw Checkpoint.refusal(
              folder, "its " + name + " has been altered, for its checksum is wrong");
        }
        reader.accept(section);
      }
    } catch (NoSuchFileException missing) {
      throw Checkpoint.refusal(folder, "its " + name + " is missing");
    } catch (IOException failed) {
      throw Checkpoint.refusal(folder, "its " + name + " cannot be read (" + failed + ")");
    }
  }
}
