package dev.chareot.monitoring.internal.history;

import dev.chareot.machine.Machine;
import dev.chareot.monitoring.internal.picture.MappingPicture;
import dev.chareot.monitoring.internal.picture.MappingPictureBuilder;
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
 * Builds a row and a picture for each phase, and keeps them. It is thread-safe.
 *
 * <p>Pictures are built on a background thread, because at a balancing point every worker waits for
 * the one that reports the phase, and most cores are idle while the strategy runs.
 */
final class PhasePictureRecorder {
  private static final long IDLE_SECONDS = 5;

  private final PhaseHistory history = new PhaseHistory();
  private final PictureCache pictures = new PictureCache();
  private final Executor background =
      new ThreadPoolExecutor(
          0,
          1,
          IDLE_SECONDS,
          TimeUnit.SECONDS,
          new LinkedBlockingQueue<>(),
          new NamedThreadFactory("chareot-pictures"));
  private volatile CompletableFuture<?> drawing = CompletableFuture.completedFuture(null);
  private volatile MappingPictureBuilder pictureBuilder;
  private int finished;
  private int drawn;

  record Retained(List<PhaseRow> rows, Map<Integer, MappingPicture> pictures) {}

  PhasePictureRecorder(Machine machine) {
    this.pictureBuilder = new MappingPictureBuilder(machine);
  }

  /**
   * Starts building a phase's picture. It first waits for the previous one, so that graphs cannot
   * pile up in memory.
   */
  void add(PhaseView view) {
    drawing.join();
    drawing = CompletableFuture.runAsync(() -> draw(view), background);
  }

  /** Drops the pictures, since the page can draw only one machine. The rows of the phases stay. */
  void changeMachine(Machine machine) {
    drawing.join();
    synchronized (this) {
      pictureBuilder = new MappingPictureBuilder(machine);
      pictures.clear();
    }
  }

  private void draw(PhaseView view) {
    MappingPicture picture =
        pictureBuilder.build(view.graph(), view.mapping(), view::load, view::name);
    synchronized (this) {
      PhaseRow row = PhaseRow.of(finished, drawn++, view, picture.bytesByHops());
      finished += view.finished() ? 1 : 0;
      history.add(row);
      pictures.add(row, picture);
    }
  }

  Retained retained() {
    drawing.join();
    synchronized (this) {
      return new Retained(history.rows(), pictures.byNumber());
    }
  }
}
