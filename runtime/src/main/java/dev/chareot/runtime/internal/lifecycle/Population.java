package dev.chareot.runtime.internal.lifecycle;

import dev.chareot.runtime.internal.collectives.GatherFields;
import dev.chareot.runtime.internal.collectives.RareState;
import dev.chareot.runtime.internal.messaging.Envelope;
import dev.chareot.runtime.internal.messaging.ProgramSend;
import dev.chareot.runtime.internal.naming.Address;
import dev.chareot.runtime.internal.naming.ChareCollection;
import dev.chareot.runtime.internal.quiescence.Waits;
import dev.chareot.runtime.internal.run.Run;
import dev.chareot.runtime.internal.worker.Resident;
import dev.chareot.runtime.internal.worker.Worker;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;

/** Adds and removes the members of collections on one worker. */
public final class Population {
  private final Worker worker;
  private final Map<Address, Queue<Insertion>> waiting = new LinkedHashMap<>();
  private int latestIncarnation;
  private long created;

  public Population(Worker worker) {
    this.worker = worker;
  }

  /** A new collection and some of its first chares. */
  public record Founding(ChareCollection collection, List<Resident> residents) {}

  /**
   * To the root: enrols collections all at once, then deals their chares out.
   *
   * @param ofSetup whether every JVM has made them
   */
  public record Found(List<Founding> foundings, boolean ofSetup) implements ProgramSend {
    @Override
    public String kind() {
      return "new collections";
    }

    /** The chares come from the checkpoint, and may be made for another last step. */
    @Override
    public Object content() {
      return foundings.stream().map(founding -> founding.collection().outline()).toList();
    }

    @Override
    public void openAt(Worker root) {
      root.balancingPoints().startClock();
      List<List<Founding>> dealt = new ArrayList<>();
      for (int worker = 0; worker < root.run().workers(); worker++) {
        dealt.add(
            foundings.stream()
                .map(whole -> new Founding(whole.collection(), new ArrayList<>()))
                .toList());
      }
      for (int i = 0; i < foundings.size(); i++) {
        for (Resident resident : foundings.get(i).residents()) {
          root.reductionRoot().enrol(resident);
          root.balancingPoints().enrol(resident);
          dealt.get(root.run().workerOf(resident.processor())).get(i).residents().add(resident);
        }
      }
      for (int worker = 0; worker < dealt.size(); worker++) {
        boolean premade = ofSetup && !root.run().roster().together(worker, Run.ROOT);
        root.send(worker, premade ? Claims.of(dealt.get(worker)) : new Deal(dealt.get(worker)));
      }
    }
  }

  private record Deal(List<Founding> share) implements Envelope {
    @Override
    public void openAt(Worker home) {
      home.population().found(share);
    }
  }

  private record Claims(Map<ChareCollection, List<Premade.Claim>> share) implements Envelope {
    static Claims of(List<Founding> foundings) {
      Map<ChareCollection, List<Premade.Claim>> share = new LinkedHashMap<>();
      for (Founding founding : foundings) {
        share.put(
            founding.collection(),
            founding.residents().stream()
                .map(founding.collection().run().premade()::claim)
                .toList());
      }
      return new Claims(share);
    }

    @Override
    public void openAt(Worker home) {
      List<Founding> foundings = new ArrayList<>();
      share.forEach(
          (collection, claims) ->
              foundings.add(
                  new Founding(
                      collection, claims.stream().map(home.run().premade()::take).toList())));
      home.population().found(foundings);
    }
  }

  private record Vacancy(Address address) implements Envelope {
    @Override
    public void openAt(Worker home) {
      home.population().vacate(address);
    }
  }

  private void found(List<Founding> foundings) {
    for (Founding founding : foundings) {
      founding.residents().forEach(this::welcome);
    }
    for (Founding founding : foundings) {
      for (Envelope early : worker.router().directory(founding.collection()).markFounded()) {
        early.openAt(worker);
      }
    }
  }

  /** At the newcomer's home. */
  void insert(Insertion insertion) {
    Resident newcomer = insertion.newcomer();
    Address address = newcomer.address();
    if (worker.router().directory(address.collection()).isTaken(address)) {
      waiting.computeIfAbsent(address, taken -> new ArrayDeque<>()).add(insertion);
      return;
    }
    newcomer.incarnate(++latestIncarnation);
    welcome(newcomer);
    insertion.confirm();
  }

  private void welcome(Resident resident) {
    register(resident);
    resident.enqueue(worker.schedule());
  }

  void register(Resident resident) {
    created++;
    worker.router().created(resident);
  }

  public void delete(Resident resident) {
    RareState rare = resident.rareIfAny();
    if (rare != null) {
      rare.requireSettled(resident);
    }
    GatherFields.release(resident.chare(), worker.backlog());
    worker.router().deleted(resident);
    if (!resident.collection().holdsSingles()) {
      worker.metering().retire(resident);
      worker.reductions().withdraw(resident);
      worker.steps().withdraw(resident);
    }
    Address address = resident.address();
    int home = address.homeWorker();
    if (home == worker.id()) {
      vacate(address);
    } else {
      worker.send(home, new Vacancy(address));
    }
  }

  private void vacate(Address address) {
    worker.router().vacated(address);
    Queue<Insertion> heirs = waiting.isEmpty() ? null : waiting.remove(address);
    if (heirs != null) {
      heirs.forEach(this::insert);
    }
  }

  /** No chare whose home is here has a later incarnation. */
  public int latestIncarnation() {
    return latestIncarnation;
  }

  /** Goes on from a checkpoint's counts. */
  public void restore(int incarnation, long createdBefore) {
    latestIncarnation = incarnation;
    created = createdBefore;
  }

  public long created() {
    return created;
  }

  public boolean holdsInsertions() {
    return !waiting.isEmpty();
  }

  public void describeWaits(Waits waits) {
    for (Address address : waiting.keySet()) {
      waits.add("insertions wait for places that are taken", address::toString);
    }
  }
}
