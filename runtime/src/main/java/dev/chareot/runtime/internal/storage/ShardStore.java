package dev.chareot.runtime.internal.storage;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.chareot.runtime.internal.model.UnreadableException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The shards that one JVM writes and reads: its workers' own, and the copies that it keeps for a
 * buddy. It outlasts attempts and leaders. Any thread may use it.
 */
public final class ShardStore implements AutoCloseable {
  public static final int NO_VOLUME = CheckpointDraft.NO_VOLUME;

  private final @Nullable Path ownFolder;

  /** The folders that this JVM has written to, which a new leader may not know of. */
  private final Set<Path> used = new LinkedHashSet<>();

  private final List<MemoryCheckpoint> inMemory = new ArrayList<>();
  private @Nullable CheckpointDraft draft;
  private @Nullable Ticket begun;

  /**
   * A checkpoint that is to be written.
   *
   * @param folder the leader's, or null for memory
   */
  public record Ticket(CheckpointLabel label, int step, @Nullable String folder) {}

  /**
   * Creates a store.
   *
   * @param ownFolder takes the place of the leader's folder in this JVM
   */
  public ShardStore(@Nullable Path ownFolder) {
    this.ownFolder = ownFolder;
  }

  /**
   * Begins this JVM's part of a checkpoint.
   *
   * @param stays false for a JVM that is about to leave, which must answer for no volume
   * @throws IOException if it has nowhere to keep shards
   */
  public synchronized void begin(Ticket ticket, int jvm, boolean stays) throws IOException {
    abandon();
    begun = ticket;
    if (ticket.folder() != null) {
      Path folder = requireNonNullElse(ownFolder, Path.of(ticket.folder()));
      FolderDraft onDisk = new FolderDraft(folder, ticket.label(), ticket.step());
      draft = onDisk;
      used.add(folder);
      if (stays) {
        onDisk.claim(jvm, ticket.label().series());
      }
    } else if (stays) {
      draft = new MemoryDraft(jvm, new MemoryCheckpoint(ticket.step()), inMemory);
    }
  }

  /** The JVM that answers for this one's volume, or {@link #NO_VOLUME}. All must have begun. */
  public synchronized int volume() {
    return draft == null ? NO_VOLUME : draft.volume();
  }

  public synchronized void append(long id, int shard, byte[] section) throws IOException {
    if (!takesPartIn(id)) {
      throw new IOException("this JVM has nowhere to keep it");
    }
    requireNonNull(draft).append(shard, section);
  }

  /** Makes sure that the shards which this JVM has written are safe. */
  public synchronized void force(long id) throws IOException {
    if (takesPartIn(id)) {
      requireNonNull(draft).force();
    }
  }

  /** Stores the manifest. Every JVM's shards must be safe. */
  public synchronized void commit(CheckpointManifest manifest) throws IOException {
    if (takesPartIn(manifest.label().id())) {
      requireNonNull(draft).commit(manifest);
    }
  }

  /** Deletes older checkpoints, but for that of a step. Every JVM must have committed. */
  public synchronized void prune(long id, int previousStep) throws IOException {
    if (takesPartIn(id)) {
      requireNonNull(draft).prune(previousStep);
    }
  }

  /** The worker of a failed attempt may outlive it by a moment, and must then write no more. */
  private boolean takesPartIn(long id) throws IOException {
    if (begun == null || begun.label().id() != id) {
      throw new IOException("the checkpoint has been given up");
    }
    return draft != null;
  }

  /** Ends the checkpoint that is being written, and drops it unless it has been committed. */
  public synchronized void abandon() {
    begun = null;
    if (draft != null) {
      draft.close();
      draft = null;
    }
  }

  synchronized List<Holding> survey(List<String> paths, boolean everywhere) {
    abandon();
    Stream<Path> places =
        Stream.concat(
            paths.stream().map(Path::of),
            Stream.concat(
                Stream.ofNullable(paths.isEmpty() ? null : ownFolder),
                everywhere ? used.stream() : Stream.empty()));
    Stream<Holding> onDisk =
        places
            .distinct()
            .flatMap(place -> CheckpointFolder.checkpointsAt(place).stream())
            .map(Holding::ofFiles);
    return Stream.concat(
            onDisk,
            inMemory.stream()
                .map(kept -> Holding.of(kept.name(), null, kept.manifest(), kept::lengthOf)))
        .toList();
  }

  CheckpointManifest manifestOf(long id, @Nullable String path) {
    return path == null ? inMemory(id).manifest() : CheckpointManifest.read(Path.of(path));
  }

  private synchronized MemoryCheckpoint inMemory(long id) {
    return inMemory.stream()
        .filter(kept -> kept.manifest().label().id() == id)
        .findAny()
        .orElseThrow(() -> new UnreadableException("it has been deleted"));
  }

  /**
   * Reads a section, and checks it.
   *
   * @throws UnreadableException if it is missing or has been altered
   */
  public byte[] read(SectionCopy copy) {
    ShardSection section = copy.section();
    String shard = "its " + CheckpointManifest.shardName(section.shard());
    try {
      byte[] bytes =
          copy.path() == null
              ? inMemory(copy.checkpointId()).read(section)
              : read(Path.of(copy.path()), section);
      UnreadableException.unless(
          section.equals(ShardSection.of(section.shard(), section.offset(), bytes)),
          shard + " has been altered, for its checksum is wrong");
      return bytes;
    } catch (NoSuchFileException missing) {
      throw new UnreadableException(shard + " is missing");
    } catch (IOException failed) {
      throw new UnreadableException(shard + " cannot be read (" + failed + ")");
    }
  }

  private static byte[] read(Path place, ShardSection section) throws IOException {
    Path shard =
        Files.isRegularFile(place)
            ? place
            : place.resolve(CheckpointManifest.shardName(section.shard()));
    try (FileChannel file = FileChannel.open(shard)) {
      return section.readFrom(file, section.offset());
    }
  }

  /** Drops what is in memory or unfinished. The store can then serve another run. */
  @Override
  public synchronized void close() {
    abandon();
    inMemory.forEach(MemoryCheckpoint::close);
    inMemory.clear();
    used.clear();
  }
}
