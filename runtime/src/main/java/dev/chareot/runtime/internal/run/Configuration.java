package dev.chareot.runtime.internal.run;

import dev.chareot.machine.Machine;
import dev.chareot.runtime.LoadSource;
import dev.chareot.runtime.Placement;
import dev.chareot.runtime.RunObserver;
import dev.chareot.runtime.internal.balancing.BalancingPolicy;
import java.io.PrintStream;
import java.util.OptionalInt;
import java.util.OptionalLong;

/** The settings that a runtime was started with. */
public record Configuration(
    Machine machine,
    int workers,
    OptionalInt steps,
    Placement placement,
    BalancingPolicy balancing,
    LoadSource load,
    long seed,
    OptionalLong chaos,
    long maxBacklogBytes,
    PrintStream out,
    RunObserver observer) {}
