package dev.chareot.monitoring.internal.history;

import dev.chareot.machine.Machine;
import dev.chareot.monitoring.internal.picture.Painter;
import dev.chareot.monitoring.internal.picture.Picture;
import dev.chareot.runtime.observation.PhaseView;
import io.micrometer.core.instrument.util.NamedThreadFactory;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * Draws each phase and keeps the results. It is thread-safe.
 *
 * <p>Drawing is done on a thread of its own, because at a balancing point every worker waits for
 * the one that reports the phase, and most cores are idle while the strategy thinks.
 */
final class Phases {
  private static final long IDLE_SECONDS = 5;

  private final PhaseHistory history = new PhaseHistory();
  private final Album album = new Album();
  private final Executor background =
      new ThreadPoolExecutor(
          0,
          1,
          IDLE_SECONDS,
          TimeUnit.SECONDS,
          new LinkedBlockingQueue<>(),
          new NamedThreadFactory("chareot-pictures"));
  private volatile CompletableFuture<?> drawing = CompletableFuture.completedFuture(null);
  private volatile Painter painter;
  private int finished;
  private int drawn;

  record Kept(List<PhaseRow> rows, Map<Integer, Picture> pictures) {}

  Phases(Machine machine) {
    this.painter = new Painter(machine);
  }

  /** Waits for the phase before, so that graphs cannot pile up. */
  void add(PhaseView view) {
    drawing.join();
    drawing = CompletableFuture.runAsync(() -> draw(view), background);
  }

  /** The page draws one machine, so the pictures of the one before go. Their figures stay. */
  void changeMachine(Machine machine) {
    drawing.join();
    synchronized (this) {
      painter = new Painter(machine);
      album.clear();
    }
  }

  private void draw(PhaseView view) {
    Picture picture = painter.paint(view.graph(), view.mapping(), view::load, view::name);
    synchronized (this) {
      PhaseRow row = PhaseRow.of(finished, drawn++, view, picture.bytesByHops());
      finished += view.finished() ? 1 : 0;
      history.add(row);
      album.add(row, picture);
    }
  }

  Kept kept() {
    drawing.join();
    synchronized (this) {
      return new Kept(history.rows(), album.byNumber());
    }
  }
}
