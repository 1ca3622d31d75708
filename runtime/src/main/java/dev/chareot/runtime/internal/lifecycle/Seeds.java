package dev.chareot.runtime.internal.lifecycle;

import dev.chareot.runtime.Chare;
import dev.chareot.runtime.internal.messaging.ChareProxy;
import dev.chareot.runtime.internal.messaging.Envelope;
import dev.chareot.runtime.internal.messaging.ProgramSend;
import dev.chareot.runtime.internal.messaging.Target;
import dev.chareot.runtime.internal.migration.Mover;
import dev.chareot.runtime.internal.naming.Address;
import dev.chareot.runtime.internal.run.Run;
import dev.chareot.runtime.internal.serialization.objects.StableNames;
import dev.chareot.runtime.internal.worker.RankedTask;
import dev.chareot.runtime.internal.worker.Resident;
import dev.chareot.runtime.internal.worker.Task;
import dev.chareot.runtime.internal.worker.Worker;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;

/**
 * The single chares that have not started, and the stealing that spreads them.
 *
 * <p>A worker runs its newest seed, so a search goes depth first in little memory, and gives away
 * its oldest, which hold the most work. Nobody polls: a worker that runs dry tells those that fed
 * it, once, and they feed it again when they can. At first every worker counts as hungry.
 */
public final class Seeds {
  private static final int MAX_GIFT = 4;

  private final Worker worker;
  private final Deque<Resident> plain = new ArrayDeque<>();
  private final Queue<RankedTask<Resident>> ranked = new PriorityQueue<>();
  private final BitSet hungry = new BitSet();
  private final BitSet feeders = new BitSet();
  private final Map<Integer, int[]> processorsOfWorker = new HashMap<>();

  private long planted;

  public Seeds(Worker worker) {
    this.worker = worker;
    hungry.set(0, worker.run().workers());
    hungry.clear(worker.id());
  }

  /** Creates a single chare on one of this worker's processors, and returns its proxy. */
  public Object spawn(int processor, Class<?> entries, Chare chare, long priority) {
    Run run = worker.run();
    Address address =
        Address.single(run.catalog().singles(run, entries), processor, worker.serials().next());
    plant(Resident.of(address, run.adopted(chare)), priority);
    return ChareProxy.proxy(Target.anyHolder(address));
  }

  /** Takes in a new single chare, at its home. */
  public void plant(Resident seed, long priority) {
    worker.population().register(seed);
    add(seed, priority);
  }

  private void add(Resident seed, long priority) {
    if (priority == 0) {
      plain.addLast(seed);
    } else {
      ranked.add(new RankedTask<>(seed, priority, --planted));
    }
  }

  public boolean isEmpty() {
    return plain.isEmpty() && ranked.isEmpty();
  }

  public long bestPriority() {
    return rankedFirst() ? ranked.element().priority() : 0;
  }

  public Task take() {
    return rankedFirst() ? ranked.remove().task() : plain.removeLast();
  }

  private boolean rankedFirst() {
    return !ranked.isEmpty() && (plain.isEmpty() || ranked.element().priority() < 0);
  }

  public void feedHungryWorkers() {
    while (plain.size() + ranked.size() > 1 && !hungry.isEmpty()) {
      int thief = hungry.nextSetBit(0);
      int gift = Math.min(MAX_GIFT, (plain.size() + ranked.size()) / 2);
      for (int i = 0; i < gift; i++) {
        give(thief);
      }
    }
  }

  private void give(int thief) {
    long priority = bestPriority();
    Resident seed = rankedFirst() ? ranked.remove().task() : plain.removeFirst();
    // A message may have started the chare before its turn came.
    if (seed.started() || seed.gone()) {
      return;
    }
    hungry.clear(thief);
    int[] processors = processorsOfWorker.computeIfAbsent(thief, worker.run()::processorsOf);
    int processor = processors[(int) (worker.serials().drawn() % processors.length)];
    if (!worker.mover().tryMove(seed, processor, new Gift(worker.id(), priority))) {
      seed.enqueue(worker.schedule());
      hungry.set(thief);
    }
  }

  /** Called when the worker has nothing to run. */
  public void askForMore() {
    if (!feeders.isEmpty()) {
      feeders.stream().forEach(feeder -> worker.send(feeder, new Hunger(worker.id())));
      feeders.clear();
    }
  }

  /** From the program: a single chare, for its home. */
  public record Planting(Resident seed) implements ProgramSend {
    @Override
    public String kind() {
      return "spawns of " + StableNames.labelOf(seed.collection().entries().type());
    }

    @Override
    public Object content() {
      return List.of(seed.address(), seed.chare());
    }

    @Override
    public void openAt(Worker home) {
      home.seeds().plant(seed, 0);
    }
  }

  private record Gift(int feeder, long priority) implements Mover.Landing {
    @Override
    public void landed(Worker thief, Resident seed) {
      thief.seeds().feeders.set(feeder);
      thief.seeds().add(seed, priority);
    }
  }

  private record Hunger(int thief) implements Envelope {
    @Override
    public void openAt(Worker feeder) {
      feeder.seeds().hungry.set(thief);
    }
  }
}
