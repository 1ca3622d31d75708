package dev.chareot.runtime.internal.restoration;

import dev.chareot.runtime.internal.scheduling.SavedChare;

/**
 * A chare on its way to a processor of the new roster.
 *
 * @param moved whether it is owed a call of {@code afterMove()}
 */
public record PlacedChare(SavedChare saved, int processor, boolean moved) {}
