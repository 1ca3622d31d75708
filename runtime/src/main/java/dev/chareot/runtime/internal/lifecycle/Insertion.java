package dev.chareot.runtime.internal.lifecycle;

import dev.chareot.runtime.Callback;
import dev.chareot.runtime.Chare;
import dev.chareot.runtime.internal.balancing.Steps;
import dev.chareot.runtime.internal.collectives.Share;
import dev.chareot.runtime.internal.messaging.Caller;
import dev.chareot.runtime.internal.messaging.ProgramSend;
import dev.chareot.runtime.internal.naming.Address;
import dev.chareot.runtime.internal.run.Question;
import dev.chareot.runtime.internal.run.Run;
import dev.chareot.runtime.internal.serialization.objects.StableNames;
import dev.chareot.runtime.internal.worker.Resident;
import dev.chareot.runtime.internal.worker.Worker;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A chare on its way into a collection: by way of the root if it must enrol there, then to its
 * home.
 */
public final class Insertion implements ProgramSend {
  private final Resident newcomer;
  private final @Nullable Callback<Boolean> confirmation;
  private boolean joinsReductions = true;
  private boolean joinsBalancing;

  private Insertion(Resident newcomer, @Nullable Callback<Boolean> confirmation) {
    this.newcomer = newcomer;
    this.confirmation = confirmation;
    this.joinsBalancing = Steps.takesPart(newcomer);
  }

  public static void begin(Address address, Chare chare) {
    Run run = address.collection().run();
    Resident newcomer = Resident.of(address, run.adopted(chare));
    Worker worker = Caller.current().workerOf(run);
    if (worker == null) {
      Question<Boolean> placed = run.inboxes().newQuestion();
      run.port().send(Run.ROOT, new Insertion(newcomer, placed));
      // A stage of a future may act for the program on a worker's thread, which must not wait.
      if (!Caller.isWorker()) {
        placed.answer().join();
      }
      return;
    }
    Insertion insertion = new Insertion(newcomer, null);
    Resident sponsor = worker.executor().running();
    if (sponsor != null) {
      insertion.inherit(worker, sponsor);
    }
    worker.send(insertion.needsRoot() ? Run.ROOT : address.homeWorker(), insertion);
  }

  private void inherit(Worker worker, Resident sponsor) {
    if (sponsor.collection().equals(newcomer.collection())) {
      newcomer.nextReduction(sponsor.nextReduction());
      worker.reductions().share(Share.REDUCTIONS, sponsor, newcomer);
      joinsReductions = false;
    }
    if (joinsBalancing && Steps.takesPart(sponsor)) {
      newcomer.startAtStep(sponsor.step());
      worker.reductions().share(Share.BALANCING, sponsor, newcomer);
      joinsBalancing = false;
    }
  }

  private boolean needsRoot() {
    return joinsReductions || joinsBalancing;
  }

  @Override
  public String kind() {
    return "insertions into " + StableNames.labelOf(newcomer.collection().entries().type());
  }

  @Override
  public Object content() {
    return List.of(newcomer.address(), newcomer.chare());
  }

  @Override
  public void openAt(Worker worker) {
    if (worker.router().directory(newcomer.collection()).deferUntilFounded(this)) {
      return;
    }
    if (!needsRoot()) {
      worker.population().insert(this);
      return;
    }
    if (joinsReductions) {
      worker.reductionRoot().enrol(newcomer);
    }
    if (joinsBalancing) {
      worker.balancingPoints().enrol(newcomer);
    }
    joinsReductions = false;
    joinsBalancing = false;
    worker.send(newcomer.address().homeWorker(), this);
  }

  Resident newcomer() {
    return newcomer;
  }

  void confirm() {
    if (confirmation != null) {
      confirmation.send(true);
    }
  }
}
