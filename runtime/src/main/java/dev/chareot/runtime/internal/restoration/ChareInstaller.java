package dev.chareot.runtime.internal.restoration;

import dev.chareot.runtime.internal.location.Router;
import dev.chareot.runtime.internal.model.ChareAddress;
import dev.chareot.runtime.internal.model.ChareLocation;
import dev.chareot.runtime.internal.model.Roster;
import dev.chareot.runtime.internal.model.SavedItems;
import dev.chareot.runtime.internal.scheduling.ChareExecutor;
import dev.chareot.runtime.internal.scheduling.LifecycleHook;
import dev.chareot.runtime.internal.scheduling.Resident;
import dev.chareot.runtime.internal.scheduling.SavedChare;
import dev.chareot.runtime.internal.transport.AsyncQuery;
import dev.chareot.runtime.internal.transport.CombiningQuery;
import dev.chareot.runtime.internal.transport.Envelope;
import dev.chareot.runtime.internal.transport.Query;
import dev.chareot.runtime.internal.transport.Tree;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One worker's part in a restoration: it hands items on, and installs the chares that are its own.
 */
public final class ChareInstaller {
  private final int self;
  private final Roster roster;
  private final Router router;
  private final ChareExecutor executor;
  private final ItemShipper shipper;
  private final HandoverPool pool;
  private final Host host;
  private List<Resident> moved = new ArrayList<>();
  private SavedItems rootItems = new SavedItems();

  /** The worker's other protocols. */
  public interface Host {
    /** Pauses the worker, and readies it for chares that it has not made. */
    void prepare();

    void install(Resident chare);

    void resume();
  }

  private interface Message extends Envelope<ChareInstaller> {
    @Override
    default Class<ChareInstaller> protocol() {
      return ChareInstaller.class;
    }
  }

  private interface Step extends Query<ChareInstaller, Boolean> {
    @Override
    default Class<ChareInstaller> protocol() {
      return ChareInstaller.class;
    }
  }

  private record Items(List<Object> items) implements Message {
    @Override
    public void openAt(ChareInstaller worker) {
      items.forEach(worker::receive);
    }
  }

  /** The location of a chare that is away from its home, which the home must know. */
  private record HomeRecord(ChareAddress address, ChareLocation location) {}

  record Prepare() implements Step {
    @Override
    public Boolean answerAt(ChareInstaller worker) {
      worker.host.prepare();
      return true;
    }
  }

  /** Has each worker hand on what the old workers of its JVM have left. */
  record EmptyPool() implements AsyncQuery<ChareInstaller, Boolean> {
    @Override
    public Class<ChareInstaller> protocol() {
      return ChareInstaller.class;
    }

    @Override
    public void askAt(ChareInstaller worker, Consumer<Boolean> reply) {
      int jvm = worker.roster.jvmOf(worker.self);
      worker.distribute(() -> worker.pool.poll(jvm), () -> reply.accept(true));
    }
  }

  /** Has each worker tell its chares' homes where they are, and count them. */
  record Settle() implements CombiningQuery<ChareInstaller, Census> {
    @Override
    public Class<ChareInstaller> protocol() {
      return ChareInstaller.class;
    }

    @Override
    public void askAt(ChareInstaller worker, Consumer<Census> reply) {
      worker.settle(reply);
    }

    @Override
    public Census combine(Census first, Census second) {
      return first.plus(second);
    }
  }

  /**
   * The root waits for the answers, lest a chare get a message before it has its transient state.
   */
  record RunAfterMove() implements Step {
    @Override
    public Boolean answerAt(ChareInstaller worker) {
      worker.moved.forEach(
          chare -> worker.executor.callWhileMoving(chare, LifecycleHook.AFTER_MOVE));
      worker.moved = new ArrayList<>();
      return true;
    }
  }

  record Resume() implements Message {
    @Override
    public void openAt(ChareInstaller worker) {
      worker.host.resume();
    }
  }

  public ChareInstaller(
      int self,
      Roster roster,
      Router router,
      ChareExecutor executor,
      ItemShipper shipper,
      HandoverPool pool,
      Host host) {
    this.self = self;
    this.roster = roster;
    this.router = router;
    this.executor = executor;
    this.shipper = shipper;
    this.pool = pool;
    this.host = host;
  }

  /**
   * Sends each {@link PlacedChare} to its worker, and any other item to the root.
   *
   * @param items gives null after the last
   */
  public void distribute(Supplier<@Nullable Object> items, Runnable done) {
    shipper.ship(items, this::destinationOf, Items::new, done);
  }

  private int destinationOf(Object item) {
    if (item instanceof PlacedChare chare) {
      return roster.workerOf(chare.processor());
    }
    return item instanceof HomeRecord known ? known.address().homeWorker() : Tree.ROOT;
  }

  private void receive(Object item) {
    if (item instanceof PlacedChare placed) {
      SavedChare saved = placed.saved();
      Resident chare = Resident.rebuilt(saved.address(), saved.chare(), saved.state(), null);
      chare.processor(placed.processor());
      host.install(chare);
      if (placed.moved()) {
        moved.add(chare);
      }
    } else if (item instanceof HomeRecord known) {
      router.expect(known.address(), known.location());
    } else {
      rootItems.add(item);
    }
  }

  private void settle(Consumer<Census> reply) {
    Census census = new Census();
    Queue<Resident> away = new ArrayDeque<>();
    router.forEachResident(
        chare -> {
          census.add(chare);
          if (chare.address().homeWorker() != self) {
            away.add(chare);
          }
        });
    distribute(
        () -> away.isEmpty() ? null : homeRecordOf(away.remove()), () -> reply.accept(census));
  }

  private HomeRecord homeRecordOf(Resident chare) {
    return new HomeRecord(chare.address(), new ChareLocation(self, chare.version()));
  }

  SavedItems takeRootItems() {
    SavedItems taken = rootItems;
    rootItems = new SavedItems();
    return taken;
  }
}
