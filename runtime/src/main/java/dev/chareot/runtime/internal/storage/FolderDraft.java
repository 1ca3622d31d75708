package dev.chareot.runtime.internal.storage;

import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Writes shards into a temporary folder, which gets its final name on commit. Of the JVMs that see
 * the same folder, the one that manages to create it answers for it, and leaves its number there.
 */
final class FolderDraft implements CheckpointDraft {
  private final Path folder;
  private final Path unfinished;
  private final int step;
  private final Map<Integer, FileChannel> shards = new HashMap<>();

  /** Not null if this JVM answers for the folder. */
  private @Nullable CheckpointFolder owned;

  FolderDraft(Path folder, CheckpointLabel label, int step) {
    this.folder = folder;
    this.unfinished = CheckpointFolder.unfinishedIn(folder, label.id());
    this.step = step;
  }

  /**
   * Takes charge of the folder, unless another JVM has.
   *
   * @throws IOException if this JVM cannot use it
   */
  void claim(int jvm, long series) throws IOException {
    if (Files.exists(unfinished)) {
      return;
    }
    // The leader has checked and locked its own folder for the whole run.
    if (jvm != 0) {
      CheckpointFolder.requireSeries(folder, series);
    }
    Files.createDirectories(folder);
    try {
      Files.createDirectory(unfinished);
    } catch (FileAlreadyExistsException claimed) {
      return;
    }
    try {
      owned = jvm == 0 ? CheckpointFolder.unlocked(folder) : CheckpointFolder.lock(folder);
    } catch (IOException taken) {
      CheckpointFolder.delete(unfinished);
      throw taken;
    }
    try {
      owned.deleteUnfinishedBut(unfinished);
      Files.writeString(unfinished.resolve(CheckpointFolder.OWNER), Integer.toString(jvm));
    } catch (IOException failed) {
      close();
      owned = null;
      throw failed;
    }
  }

  @Override
  public int volume() {
    try {
      return Integer.parseInt(Files.readString(unfinished.resolve(CheckpointFolder.OWNER)));
    } catch (IOException | NumberFormatException unclaimed) {
      return NO_VOLUME;
    }
  }

  @Override
  public void append(int shard, byte[] section) throws IOException {
    FileChannel file = shards.get(shard);
    if (file == null) {
      file = create(CheckpointManifest.shardName(shard));
      shards.put(shard, file);
    }
    Channels.newOutputStream(file).write(section);
  }

  @Override
  public void force() throws IOException {
    for (FileChannel shard : shards.values()) {
      try (shard) {
        shard.force(true);
      }
    }
  }

  @Override
  public void commit(CheckpointManifest manifest) throws IOException {
    if (owned != null) {
      try (FileChannel file = create(CheckpointManifest.FILE_NAME)) {
        manifest.write(Channels.newOutputStream(file));
        file.force(true);
      }
      owned.publish(unfinished, step);
    }
  }

  private FileChannel create(String name) throws IOException {
    return FileChannel.open(
        unfinished.resolve(name), StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
  }

  @Override
  public void prune(int previousStep) throws IOException {
    if (owned != null) {
      owned.prune(step, previousStep);
    }
  }

  @Override
  public void close() {
    try (CheckpointFolder answered = owned) {
      for (FileChannel shard : shards.values()) {
        shard.close();
      }
      if (answered != null) {
        CheckpointFolder.delete(unfinished);
      }
    } catch (IOException leftBehind) {
      // The next checkpoint deletes it.
    }
  }
}
