package dev.chareot.apps.internal.md.chares;

import dev.chareot.apps.internal.md.decomposition.AtomSet;
import dev.chareot.apps.internal.md.dynamics.Governor;
import dev.chareot.apps.internal.md.forces.Forces;
import dev.chareot.runtime.Callback;
import dev.chareot.runtime.Channel;
import dev.chareot.runtime.Job;
import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.Section;
import dev.chareot.runtime.TypeTag;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How chares reach each other and the program. Its lists are filled in before any chare starts.
 *
 * @param computesOf for each patch, the computes that need it
 * @param spreaders empty without PME, as are the slabs
 * @param firstForces absent unless the forces of the first step are wanted
 */
record Wiring(
    List<Patch> patches,
    List<Section<Compute>> computesOf,
    List<Callback<Forces>> forcesTo,
    List<Spreader> spreaders,
    List<Slab> slabs,
    Channel<Governor.Outcome> outcomes,
    Channel<Frame> frames,
    @Nullable Channel<PatchForces> firstForces) {

  /** One patch's atoms at a moment. */
  @TypeTag("md.frame")
  record Frame(@MemberTag(1) int moment, @MemberTag(2) AtomSet atoms) {}

  @TypeTag("md.patch-forces")
  record PatchForces(
      @MemberTag(1) int[] ids, @MemberTag(2) double[] positions, @MemberTag(3) double[] forces) {}

  static Wiring open(Job job, boolean wantsFirstForces) {
    return new Wiring(
        new ArrayList<>(),
        new ArrayList<>(),
        new ArrayList<>(),
        new ArrayList<>(),
        new ArrayList<>(),
        job.channel(),
        job.channel(),
        wantsFirstForces ? job.channel() : null);
  }
}
