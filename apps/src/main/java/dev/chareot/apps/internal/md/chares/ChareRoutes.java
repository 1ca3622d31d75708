package dev.chareot.apps.internal.md.chares;

import dev.chareot.apps.internal.md.decomposition.AtomSet;
import dev.chareot.apps.internal.md.dynamics.GlobalIntegrator;
import dev.chareot.apps.internal.md.forces.PatchForces;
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
 * The proxies, sections and channels through which chares reach each other and the program. Its
 * lists are filled in before any chare starts.
 *
 * @param computesOf for each patch, the computes that need it
 * @param spreaders empty without PME, as are the slabs
 * @param firstForces absent unless the forces of the first step are wanted
 */
record ChareRoutes(
    List<Patch> patches,
    List<Section<Compute>> computesOf,
    List<Callback<PatchForces>> forcesTo,
    List<ChargeSpreader> spreaders,
    List<PmeSlab> slabs,
    Channel<GlobalIntegrator.StepResult> results,
    Channel<PatchFrame> frames,
    @Nullable Channel<InitialForces> firstForces) {

  /** One patch's atoms at the stage step with a given number. */
  @TypeTag("md.frame")
  record PatchFrame(@MemberTag(1) int stageStepNumber, @MemberTag(2) AtomSet atoms) {}

  @TypeTag("md.patch-forces")
  record InitialForces(
      @MemberTag(1) int[] ids, @MemberTag(2) double[] positions, @MemberTag(3) double[] forces) {}

  static ChareRoutes open(Job job, boolean wantsFirstForces) {
    return new ChareRoutes(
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
