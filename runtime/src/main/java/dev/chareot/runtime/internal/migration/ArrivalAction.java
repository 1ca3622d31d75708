package dev.chareot.runtime.internal.migration;

import dev.chareot.runtime.internal.scheduling.Resident;
import dev.chareot.runtime.internal.transport.Sender;

/**
 * What to do once a chare is in its new place. It travels with the chare, so it is never a lambda.
 */
public interface ArrivalAction {
  void arrived(Sender destination, Resident chare);
}
