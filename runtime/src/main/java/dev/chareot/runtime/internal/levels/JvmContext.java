package dev.chareot.runtime.internal.levels;

import dev.chareot.machine.Machine;
import dev.chareot.runtime.internal.model.CollectionRegistry;
import dev.chareot.runtime.internal.model.Roster;
import dev.chareot.runtime.internal.model.RunPlan;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;

/**
 * What a JVM's part in a run in levels needs of the run.
 *
 * @param ownMachine that of this JVM's settings, which is the run's only in the leader
 * @param keyDigests makes a function for one thread at a time to digest the keys of maps
 */
public record JvmContext(
    CollectionRegistry registry,
    RunPlan plan,
    Machine ownMachine,
    Supplier<ToLongFunction<Object>> keyDigests,
    Lender lender) {
  Roster roster() {
    return registry.roster();
  }
}
