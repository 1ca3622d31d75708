package dev.chareot.runtime.internal.replay;

import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.TypeTag;
import dev.chareot.runtime.internal.invocation.CallingThread;
import dev.chareot.runtime.internal.model.AbortException;
import dev.chareot.runtime.internal.model.ProgramSend;
import dev.chareot.runtime.internal.serialization.PortableCodec;
import dev.chareot.runtime.internal.serialization.SerializerRegistry;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Records the values that the program has received and counts its sends, so that a restart can
 * replay the program up to a checkpoint.
 */
public final class ReplayJournal {
  /** Recorded values may take the heap's size divided by this. */
  private static final int HEAP_DIVISOR = 8;

  /** An estimate of the JVM's overhead for each recorded value. */
  private static final int ENTRY_BYTES = 32;

  /** An estimate of the JVM's overhead for each channel or future that has values. */
  private static final int LOG_BYTES = 160;

  private final Supplier<PortableCodec> codecs;
  private final Runnable reclaimChannels;
  private final boolean recording;
  private final Thread programThread = Thread.currentThread();
  private final Map<Long, InboxLog> logs = new LinkedHashMap<>();
  private final long replayedSends;
  private final SendDigests digests;
  private @Nullable PortableCodec codec;
  private @Nullable Bookmark bookmark;
  private volatile long sends;
  private long serials;
  private long outsideSerials;
  private long bytes;
  private long bytesAtBookmark;
  private long sizedAt;

  /**
   * The serial number that must be the latest when a stage of a future draws one. If it is not, the
   * program has drawn one meanwhile.
   */
  private long expectedSerial;

  /**
   * The reason why the program can no longer be replayed, if there is one. Nothing more is recorded
   * then.
   */
  private @Nullable String obstacle;

  /**
   * A place in the program that a replay can skip to.
   *
   * @param progress what the program needs to go on from there
   * @param digests null in a checkpoint of version 1
   */
  @TypeTag("chareot.bookmark")
  public record Bookmark(
      @MemberTag(1) long sends,
      @MemberTag(2) long serials,
      @MemberTag(3) long lines,
      @MemberTag(4) byte[] progress,
      @MemberTag(5) SendDigests.@Nullable Saved digests) {}

  /**
   * The journal in a checkpoint, with the values that each channel or future has received since the
   * bookmark.
   *
   * @param sizedAt the program's count of sends when it last asked for a group's size
   * @param digests null in a checkpoint of version 1
   */
  @TypeTag("chareot.journal")
  public record Saved(
      @MemberTag(1) @Nullable Bookmark bookmark,
      @MemberTag(2) long sends,
      @MemberTag(3) long sizedAt,
      @MemberTag(4) Map<Long, List<byte[]>> received,
      @MemberTag(5) SendDigests.@Nullable Saved digests) {}

  /** A bookmark's progress, if the program has made read-only values since its setup. */
  @TypeTag("chareot.progress-after-values")
  private record AfterValues(@MemberTag(1) int values, @MemberTag(2) Object progress) {}

  /** A value, which may be null. */
  public record Entry<T>(T value) {}

  /** The recorded values of one channel or future. */
  private static final class InboxLog {
    final List<byte[]> values = new ArrayList<>();
    int taken;

    /**
     * How many of the first values are from before the checkpoint, and so will not arrive again.
     */
    int replayed;
  }

  /**
   * Makes a journal, on the program's thread.
   *
   * @param saved what a checkpoint holds, if the program is to be replayed up to one
   * @param reclaimChannels drops the values of channels that nobody holds, before the journal is
   *     found full
   */
  public ReplayJournal(
      boolean recording,
      @Nullable Saved saved,
      SerializerRegistry types,
      Supplier<PortableCodec> codecs,
      Runnable reclaimChannels) {
    this.codecs = codecs;
    this.reclaimChannels = reclaimChannels;
    this.recording = recording;
    this.digests = new SendDigests(types);
    this.replayedSends = saved == null ? 0 : saved.sends();
    if (saved != null) {
      bookmark = saved.bookmark();
      sizedAt = saved.sizedAt();
      saved.received().forEach(this::load);
    }
  }

  private void load(long inbox, List<byte[]> values) {
    InboxLog log = new InboxLog();
    log.values.addAll(values);
    log.replayed = values.size();
    logs.put(inbox, log);
    bytes += sizeOf(values);
  }

  /** Whether the program has yet to reach the last send before its checkpoint. */
  public boolean isReplaying() {
    return sends < replayedSends;
  }

  public boolean isRecording() {
    return recording;
  }

  /** The digest of something that the program is about to send, if one is needed. */
  public SendDigests.@Nullable Sent digest(Object envelope) {
    return (recording || isReplaying()) && envelope instanceof ProgramSend send
        ? digests.digest(send)
        : null;
  }

  @SuppressWarnings("NonAtomicVolatileUpdate") // It is written only under the lock.
  public synchronized void countSend(SendDigests.@Nullable Sent sent) {
    sends++;
    if (sent != null) {
      digests.add(sent);
    }
  }

  /** Describes how the replay's sends differ from those in a checkpoint, if they do. */
  public Optional<String> differenceFrom(Saved before) {
    return Optional.ofNullable(before.digests()).flatMap(digests::differenceFrom);
  }

  /**
   * Draws a positive serial number, for the program's next channel, future, section or single
   * chare.
   */
  public long nextSerial() {
    noteReceiver();
    return nextSerialInAnyOrder();
  }

  /**
   * Notes that this thread asks or takes. Only the program's own thread does so in an order that a
   * replay repeats; any other could be given a value that was meant for something else.
   */
  public void noteReceiver() {
    if ((!recording && !isReplaying()) || !isOutsideThread()) {
      return;
    }
    String deed =
        "another thread than the program's asked for a value, spawned, made a section or used a channel";
    if (isReplaying()) {
      throw new IllegalStateException(
          deed + " while the program was being replayed up to its checkpoint");
    }
    synchronized (this) {
      obstacle = deed + ", and a restart could not repeat that in the same order";
    }
  }

  /** Draws a serial number that a replay may give to another use of the same kind. */
  public synchronized long nextSerialInAnyOrder() {
    // A replay has its answers at once, so it runs a stage before what the program did meanwhile.
    if (CallingThread.isWorker() && serials != expectedSerial++) {
      obstacle =
          "a stage of a future asked, inserted or spawned while the program did so too, and a"
              + " restart would change their order";
    }
    outsideSerials += isOutsideThread() ? 1 : 0;
    return ++serials;
  }

  private boolean isOutsideThread() {
    return !Thread.currentThread().equals(programThread) && !CallingThread.isWorker();
  }

  /** Notes that the program asks for a group's size, and returns how much it has sent. */
  public synchronized long askSize() {
    sizedAt = Math.max(sizedAt, sends);
    return sends;
  }

  /** The program's count of sends when it last asked for a group's size. */
  public synchronized long sizedAt() {
    return sizedAt;
  }

  /** How many serial numbers have been drawn, without those that other threads race for. */
  public synchronized long programSerials() {
    return serials - outsideSerials;
  }

  /**
   * Records a value that has reached the program. It is serialized now, because the program may
   * change it.
   */
  public synchronized void record(long inbox, @Nullable Object value) {
    if (!recording || obstacle != null) {
      return;
    }
    expectedSerial = inbox;
    try {
      append(inbox, codec().write(value));
    } catch (AbortException unmovable) {
      obstacle = "the program has received a value that cannot be kept: " + unmovable.getMessage();
    }
  }

  private void append(long inbox, byte[] stored) {
    logs.computeIfAbsent(inbox, first -> new InboxLog()).values.add(stored);
    bytes += sizeOf(List.of(stored));
    if (isFull() && !holdsReplayed()) {
      reclaimChannels.run();
      if (isFull()) {
        obstacle =
            "the program has received more than an eighth of the heap since its last bookmark; have"
                + " it call bookmark(), or give the JVM a larger heap";
        logs.clear();
      }
    }
  }

  private boolean isFull() {
    return bytes + (long) LOG_BYTES * logs.size() > Runtime.getRuntime().maxMemory() / HEAP_DIVISOR;
  }

  /**
   * Drops the untaken values of a channel that the program no longer holds, since a replay will not
   * take them either.
   */
  public synchronized void dropUntaken(long inbox) {
    InboxLog log = logs.get(inbox);
    if (log != null) {
      List<byte[]> untaken = log.values.subList(log.taken, log.values.size());
      bytes -= sizeOf(untaken);
      untaken.clear();
      log.replayed = Math.min(log.replayed, log.taken);
      if (log.values.isEmpty()) {
        logs.remove(inbox);
      }
    }
  }

  private boolean holdsReplayed() {
    return logs.values().stream().anyMatch(log -> log.taken < log.replayed);
  }

  /** Takes the next value of a channel or future, if that value came before the checkpoint. */
  @SuppressWarnings("unchecked") // The same program has the same channels.
  public synchronized <T> Optional<Entry<T>> takeReplayed(long inbox) {
    InboxLog log = logs.get(inbox);
    if (log == null || log.taken >= log.replayed) {
      return Optional.empty();
    }
    T value = (T) codec().read(log.values.get(log.taken), Object.class);
    log.taken++;
    return Optional.of(new Entry<>(value));
  }

  /** Notes that the program has taken a value that was recorded in this attempt. */
  public synchronized void taken(long inbox) {
    InboxLog log = logs.get(inbox);
    if (log != null && log.taken < log.values.size()) {
      log.taken++;
    }
  }

  /** Skips to the bookmark, if there is one, and returns it. */
  public synchronized Optional<Bookmark> skipToBookmark() {
    if (bookmark != null) {
      sends = bookmark.sends();
      serials = bookmark.serials();
      digests.restore(bookmark.digests());
    }
    return Optional.ofNullable(bookmark);
  }

  /**
   * What the program gave to a bookmark.
   *
   * @param lateValues how many read-only values it had made since its setup
   */
  public record Progress<T>(T value, int lateValues) {}

  public synchronized <T> Progress<T> progressAt(Bookmark place, Class<T> type) {
    Object saved = codec().read(place.progress(), Object.class);
    return saved instanceof AfterValues late
        ? new Progress<>(type.cast(late.progress()), late.values())
        : new Progress<>(codec().read(place.progress(), type), 0);
  }

  /**
   * Returns whether a new bookmark is worth its cost, which it is once the values since the last
   * one are larger than that bookmark.
   */
  public synchronized boolean wantsBookmark() {
    long cost = bookmark == null ? 0 : bookmark.progress().length;
    return recording && obstacle == null && bytes - bytesAtBookmark > cost;
  }

  /**
   * Sets a bookmark, and forgets the values that the program has taken, since a replay will skip
   * them.
   */
  public synchronized void mark(Object progress, int lateValues, long lines) {
    Object saved = lateValues == 0 ? progress : new AfterValues(lateValues, progress);
    bookmark = new Bookmark(sends, serials, lines, codec().write(saved), digests.save(List.of()));
    for (InboxLog log : logs.values()) {
      List<byte[]> spent = log.values.subList(0, log.taken);
      bytes -= sizeOf(spent);
      spent.clear();
      log.replayed = Math.max(0, log.replayed - log.taken);
      log.taken = 0;
    }
    logs.values().removeIf(log -> log.values.isEmpty());
    bytesAtBookmark = bytes;
  }

  /** Returns the reason why no more checkpoints can be taken, if there is one. */
  public synchronized Optional<String> obstacle() {
    return Optional.ofNullable(obstacle);
  }

  /** A copy for a checkpoint, without some sends that the program will make again. */
  public synchronized Saved save(List<? extends ProgramSend> leftOut) {
    Map<Long, List<byte[]>> received = new LinkedHashMap<>();
    logs.forEach((inbox, log) -> received.put(inbox, new ArrayList<>(log.values)));
    return new Saved(bookmark, sends - leftOut.size(), sizedAt, received, digests.save(leftOut));
  }

  private static long sizeOf(List<byte[]> values) {
    return values.stream().mapToLong(value -> (long) value.length + ENTRY_BYTES).sum();
  }

  private PortableCodec codec() {
    if (codec == null) {
      codec = codecs.get();
    }
    return codec;
  }
}
