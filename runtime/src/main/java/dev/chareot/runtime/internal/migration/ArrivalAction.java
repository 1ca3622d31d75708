package dev.chareot.runtime.internal.migration;

import dev.chareot.runtime.internal.scheduling.Resident;
import dev.chareot.runtime.internal.transport.Sender;

/**
 * An action to run once a chare has reached its new worker. It travels with the chare, so it cannot
 * be a lambda.
 */
public interface ArrivalAction {
  void arrived(Sender destination, Resident chare);
}
