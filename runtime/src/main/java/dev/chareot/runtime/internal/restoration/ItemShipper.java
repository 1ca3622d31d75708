package dev.chareot.runtime.internal.restoration;

import static java.util.Objects.requireNonNull;

import dev.chareot.runtime.internal.model.Roster;
import dev.chareot.runtime.internal.serialization.SizeEstimator;
import dev.chareot.runtime.internal.transport.Envelope;
import dev.chareot.runtime.internal.transport.Sender;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Sends one worker's items to other workers in rounds, each of which is acknowledged before the
 * next. So few are in transit, and those that have left can be collected.
 */
public final class ItemShipper {
  private static final long ROUND_BYTES = 2 << 20;
  private static final int ROUND_ITEMS = 1 << 13;

  private final Sender sender;
  private final Roster roster;
  private @Nullable Shipping shipping;
  private int unacknowledged;

  /** Makes the envelope that takes some items to their protocol on the receiving worker. */
  public interface Packer extends Function<List<Object>, Envelope<?>> {}

  private record Shipping(
      Supplier<@Nullable Object> items,
      ToIntFunction<Object> destination,
      Packer packer,
      Runnable done) {}

  private interface Message extends Envelope<ItemShipper> {
    @Override
    default Class<ItemShipper> protocol() {
      return ItemShipper.class;
    }
  }

  private record Parcel(int from, Envelope<?> contents) implements Message {
    @Override
    public void openAt(ItemShipper receiver) {
      receiver.sender.openHere(contents);
      receiver.sender.sendAtOnce(from, new Receipt());
    }
  }

  private record Receipt() implements Message {
    @Override
    public void openAt(ItemShipper shipper) {
      if (--shipper.unacknowledged == 0) {
        shipper.sendRound();
      }
    }
  }

  public ItemShipper(Sender sender, Roster roster) {
    this.sender = sender;
    this.roster = roster;
  }

  /**
   * Starts to send. The shipping before must be done.
   *
   * @param items gives null after the last
   * @param done runs once all have arrived
   */
  public void ship(
      Supplier<@Nullable Object> items,
      ToIntFunction<Object> destination,
      Packer packer,
      Runnable done) {
    shipping = new Shipping(items, destination, packer, done);
    sendRound();
  }

  private void sendRound() {
    Shipping current = requireNonNull(shipping);
    Map<Integer, List<Object>> round = takeRound(current);
    unacknowledged = round.size();
    round.forEach(
        (worker, items) ->
            sender.sendAtOnce(worker, new Parcel(sender.self(), current.packer().apply(items))));
    if (round.isEmpty()) {
      shipping = null;
      current.done().run();
    }
  }

  private Map<Integer, List<Object>> takeRound(Shipping current) {
    Map<Integer, List<Object>> round = new TreeMap<>();
    long bytes = 0;
    for (int count = 0; count < ROUND_ITEMS && bytes < ROUND_BYTES; count++) {
      Object item = current.items().get();
      if (item == null) {
        break;
      }
      int worker = current.destination().applyAsInt(item);
      round.computeIfAbsent(worker, first -> new ArrayList<>()).add(item);
      if (item instanceof PlacedChare chare && !roster.together(worker, sender.self())) {
        bytes += SizeEstimator.bytesOf(chare.saved().chare());
      }
    }
    return round;
  }
}
