package dev.chareot.runtime.internal.cluster;

import static java.util.Objects.requireNonNull;

import dev.chareot.runtime.internal.network.Peer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The leader's record of the JVMs that it has had run an attempt's setup, whether or not they have
 * workers in it. Any thread may use it.
 */
final class AttemptRoll {
  private static final long POLL_MILLIS = 100;

  private final Map<Peer, Entry> entries = new LinkedHashMap<>();

  private static final class Entry {
    /** The setup's own report is the first answer that is due. */
    int answersDue = 1;

    boolean running = true;
    @Nullable Setup setup;
    ControlMessage.@Nullable SetupDigests digests;
  }

  /**
   * What a JVM's setup has made.
   *
   * @param outline or else why it failed
   * @param digests null if it failed
   */
  record Setup(String outline, ControlMessage.@Nullable SetupDigests digests) {}

  /** Adds a JVM, and returns whether it is new. */
  synchronized boolean add(Peer jvm) {
    return entries.putIfAbsent(jvm, new Entry()) == null;
  }

  synchronized boolean has(Peer jvm) {
    return entries.containsKey(jvm);
  }

  /** The JVMs whose part has not ended. */
  synchronized List<Peer> running() {
    return entries.keySet().stream().filter(this::isRunning).toList();
  }

  synchronized boolean isRunning(Peer jvm) {
    Entry entry = entries.get(jvm);
    return entry != null && entry.running;
  }

  synchronized void noteDigests(Peer jvm, ControlMessage.SetupDigests digests) {
    entryOf(jvm).digests = digests;
  }

  /** Notes an answer. The first describes the setup, or says why it failed. */
  synchronized void answered(Peer jvm, String text, boolean failed) {
    Entry entry = entryOf(jvm);
    if (entry.setup == null) {
      entry.setup = new Setup(text, failed ? null : entry.digests);
    }
    entry.answersDue--;
    notifyAll();
  }

  synchronized Optional<Setup> setupOf(Peer jvm) {
    return Optional.ofNullable(entries.get(jvm)).map(entry -> entry.setup);
  }

  synchronized void expectAnswer(Peer jvm) {
    entryOf(jvm).answersDue++;
  }

  synchronized boolean hasAnswered(Peer jvm) {
    return entryOf(jvm).answersDue <= 0;
  }

  synchronized void ended(Peer jvm) {
    Entry entry = entries.get(jvm);
    if (entry != null) {
      entry.running = false;
      notifyAll();
    }
  }

  /** Waits a moment for some JVMs, and returns whether each has answered or ended. */
  synchronized boolean awaitAnswers(List<Peer> jvms) {
    return await(
        () ->
            jvms.stream()
                .map(this::entryOf)
                .allMatch(entry -> entry.answersDue <= 0 || !entry.running));
  }

  /** Waits a moment for some JVMs, and returns whether all have ended. */
  synchronized boolean awaitEnds(List<Peer> jvms) {
    return await(() -> jvms.stream().noneMatch(this::isRunning));
  }

  private boolean await(BooleanSupplier condition) {
    try {
      if (!condition.getAsBoolean()) {
        TimeUnit.MILLISECONDS.timedWait(this, POLL_MILLIS);
      }
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
    }
    return condition.getAsBoolean();
  }

  private Entry entryOf(Peer jvm) {
    return requireNonNull(entries.get(jvm));
  }
}
