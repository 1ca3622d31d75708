package dev.chareot.runtime.internal.storage;

import java.util.Map;

/** The stores of an attempt's JVMs, as the leader reaches them between attempts. */
public interface ShardHolders {
  /** Asks some JVMs at once, by their numbers in the roster. One that is lost gives no answer. */
  <T> Map<Integer, T> ask(Map<Integer, ? extends StoreRequest<T>> requests);
}
