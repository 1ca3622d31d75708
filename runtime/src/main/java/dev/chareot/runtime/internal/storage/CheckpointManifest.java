package dev.chareot.runtime.internal.storage;

import dev.chareot.runtime.internal.model.UnreadableException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The file that makes some shards a checkpoint. It is a {@link SectionFile} of three parts: the
 * summary, the index and the label. The index is the count of shards and, for each, its number, the
 * count of its sections, and each section's length and CRC-32C. A shard's file is just those
 * sections.
 *
 * @param summary a serialized {@link CheckpointSummary}
 * @param sections shard by shard, each in its order
 */
public record CheckpointManifest(
    CheckpointLabel label, byte[] summary, List<ShardSection> sections) {
  static final String FILE_NAME = "manifest";
  static final int VERSION = 2;

  private static final int PARTS = 3;
  private static final String SHARD_PREFIX = "shard-";
  private static final Pattern OWN_FILE = Pattern.compile(FILE_NAME + "|" + SHARD_PREFIX + "\\d+");

  public static CheckpointManifest of(
      CheckpointLabel label, CheckpointSummary summary, List<ShardSection> sections) {
    return new CheckpointManifest(label, summary.toBytes(), sections);
  }

  static String shardName(int shard) {
    return SHARD_PREFIX + shard;
  }

  /** Whether a file in a checkpoint's folder is part of the checkpoint. */
  static boolean isPart(Path file) {
    return OWN_FILE.matcher(file.getFileName().toString()).matches();
  }

  public long bytes() {
    return sections.stream().mapToLong(ShardSection::length).sum();
  }

  SortedMap<Integer, List<ShardSection>> byShard() {
    return sections.stream()
        .collect(Collectors.groupingBy(ShardSection::shard, TreeMap::new, Collectors.toList()));
  }

  void write(OutputStream file) throws IOException {
    ByteArrayOutputStream table = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(table);
    SortedMap<Integer, List<ShardSection>> index = byShard();
    out.writeInt(index.size());
    for (Map.Entry<Integer, List<ShardSection>> shard : index.entrySet()) {
      out.writeInt(shard.getKey());
      out.writeInt(shard.getValue().size());
      for (ShardSection section : shard.getValue()) {
        out.writeInt(section.length());
        out.writeInt(section.checksum());
      }
    }
    new SectionFile(VERSION, List.of(summary, table.toByteArray(), label.toBytes())).write(file);
  }

  /**
   * Reads the manifest of a stored checkpoint.
   *
   * @param place a folder of version 2, or a file of version 1
   * @throws UnreadableException if it has none that is whole
   */
  static CheckpointManifest read(Path place) {
    try {
      return Files.isDirectory(place) ? readFolder(place) : readVersion1(place);
    } catch (EOFException cut) {
      throw new UnreadableException("it is cut off");
    } catch (IOException failed) {
      throw new UnreadableException("it cannot be read (" + failed + ")");
    }
  }

  private static CheckpointManifest readFolder(Path folder) throws IOException {
    Path file = folder.resolve(FILE_NAME);
    UnreadableException.unless(Files.exists(file), "its manifest is missing");
    SectionFile manifest = SectionFile.read(file, VERSION);
    UnreadableException.unless(
        manifest.version() == VERSION, "its manifest is a whole checkpoint of version 1");
    List<byte[]> parts = manifest.sections();
    UnreadableException.unless(parts.size() == PARTS, "its manifest has been altered");
    return new CheckpointManifest(
        CheckpointLabel.fromBytes(parts.get(2)), parts.get(0), readIndex(parts.get(1)));
  }

  private static List<ShardSection> readIndex(byte[] table) throws IOException {
    DataInputStream in = new DataInputStream(new ByteArrayInputStream(table));
    List<ShardSection> sections = new ArrayList<>();
    for (int shards = in.readInt(); shards > 0; shards--) {
      int shard = in.readInt();
      long offset = 0;
      for (int count = in.readInt(); count > 0; count--) {
        ShardSection section = new ShardSection(shard, offset, in.readInt(), in.readInt());
        UnreadableException.unless(
            shard >= 0 && section.length() > 0, "its manifest has been altered");
        sections.add(section);
        offset = section.end();
      }
    }
    return sections;
  }

  /** Version 1 is one file: the summary, and then every section. It counts as its own one shard. */
  private static CheckpointManifest readVersion1(Path file) throws IOException {
    SectionFile whole = SectionFile.read(file, VERSION);
    UnreadableException.unless(
        whole.version() == 1, "it is only the manifest of a checkpoint; name the whole folder");
    List<ShardSection> sections = new ArrayList<>();
    long end = SectionFile.HEADER_BYTES;
    for (byte[] part : whole.sections()) {
      sections.add(ShardSection.of(0, end + Integer.BYTES, part));
      end += Integer.BYTES + part.length;
    }
    CheckpointLabel label = CheckpointLabel.ofVersion1(sections);
    sections.remove(0);
    return new CheckpointManifest(label, whole.sections().get(0), sections);
  }
}
