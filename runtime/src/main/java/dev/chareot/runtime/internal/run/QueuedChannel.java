package dev.chareot.runtime.internal.run;

import dev.chareot.runtime.Channel;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A channel: values queue up until the program takes them. */
final class QueuedChannel<T> extends ProgramInbox<T> implements Channel<T> {
  private record Entry<T>(T value, long bytes) {}

  private final transient Queue<Entry<T>> entries = new ArrayDeque<>();
  private final transient Backlog backlog;
  private transient @Nullable CompletableFuture<Boolean> arrival;

  QueuedChannel(Run run) {
    super(run);
    this.backlog = run.backlog();
  }

  @Override
  synchronized void accept(T value, long bytes) {
    backlog.enterChannel(bytes);
    entries.add(new Entry<>(value, bytes));
    if (arrival != null) {
      arrival.complete(true);
      arrival = null;
    }
  }

  @Override
  public T take() {
    port().await(whenNotEmpty());
    Entry<T> entry = remove();
    backlog.leaveChannel(entry.bytes());
    port().release(entry.bytes());
    return entry.value();
  }

  private synchronized CompletableFuture<Boolean> whenNotEmpty() {
    if (!entries.isEmpty()) {
      return CompletableFuture.completedFuture(true);
    }
    arrival = new CompletableFuture<>();
    return arrival;
  }

  private synchronized Entry<T> remove() {
    return entries.remove();
  }
}
