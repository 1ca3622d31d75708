package dev.chareot.runtime.internal.scheduling;

import dev.chareot.runtime.internal.model.ChareCollection;
import java.util.List;

/** A collection that the program has just made, and some or all of its first chares. */
public record NewCollection(ChareCollection collection, List<Resident> residents) {}
