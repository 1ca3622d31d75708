package dev.chareot.runtime.internal.scheduling;

import dev.chareot.runtime.internal.model.ChareAddress;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The chares that are on one worker now. */
public interface Residents {
  @Nullable Resident resident(ChareAddress address);

  void forEachResident(Consumer<Resident> visitor);
}
