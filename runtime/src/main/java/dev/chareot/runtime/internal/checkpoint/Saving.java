package dev.chareot.runtime.internal.checkpoint;

import dev.chareot.runtime.internal.messaging.Envelope;
import dev.chareot.runtime.internal.messaging.Polls;
import dev.chareot.runtime.internal.run.Abort;
import dev.chareot.runtime.internal.serialization.PortableCodec;
import dev.chareot.runtime.internal.worker.Hook;
import dev.chareot.runtime.internal.worker.Resident;
import dev.chareot.runtime.internal.worker.Worker;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Has a worker serialize its chares. It then runs none of them until it is told to {@link GoOn}.
 */
record Saving() implements Polls.Query<Saving.Share> {
  /** Chares in one section share its table of names. */
  private static final int SECTION_BYTES = 1 << 20;

  /**
   * One worker's chares.
   *
   * @param trouble why they could not be saved, if so
   */
  record Share(List<byte[]> sections, SavedRoot.Totals totals, @Nullable String trouble) {}

  /** Ends the pause of a worker whose chares have been saved or restored. */
  record GoOn() implements Envelope {
    @Override
    public void openAt(Worker worker) {
      callOnAll(worker, Hook.AFTER_MOVE);
      worker.pause(false);
    }
  }

  @Override
  public Share answerAt(Worker worker) {
    worker.pause(true);
    if (worker.isFirstInJvm()) {
      worker.run().constants().requireUnchanged();
    }
    callOnAll(worker, Hook.BEFORE_MOVE);
    try {
      return new Share(sectionsOf(worker), SavedRoot.Totals.of(worker), null);
    } catch (Abort unmovable) {
      return new Share(List.of(), SavedRoot.Totals.of(worker), unmovable.getMessage());
    }
  }

  private static List<byte[]> sectionsOf(Worker worker) {
    if (worker.population().holdsInsertions()) {
      throw new Abort("an insertion waits for a place that is taken");
    }
    List<Object> items = new ArrayList<>(worker.router().heldCalls());
    for (Resident resident : residentsOf(worker)) {
      items.add(new SavedChare(resident.address(), resident.chare(), resident.state()));
    }
    PortableCodec codec = worker.run().newStorageCodec();
    List<byte[]> sections = new ArrayList<>();
    for (int next = 0; next < items.size(); ) {
      codec.begin(0);
      for (int bytes = 0; bytes < SECTION_BYTES && next < items.size(); next++) {
        bytes = codec.append(items.get(next));
      }
      sections.add(codec.finish());
    }
    return sections;
  }

  private static void callOnAll(Worker worker, Hook hook) {
    residentsOf(worker).stream()
        .filter(Resident::started)
        .forEach(resident -> worker.executor().callWhileMoving(resident, hook));
  }

  private static List<Resident> residentsOf(Worker worker) {
    List<Resident> residents = new ArrayList<>();
    worker.router().forEachResident(residents::add);
    return residents;
  }
}
