package dev.chareot.apps.internal.md.chares;

import dev.chareot.apps.internal.md.pme.Mesh;
import dev.chareot.runtime.Chare;
import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.ReadOnly;

/** A chare of PME, which sits out the steps that have no long-range forces. */
abstract class MeshChare extends Chare {
  @MemberTag(1)
  final ReadOnly<Model> model;

  @MemberTag(2)
  final ReadOnly<Wiring> wiring;

  MeshChare(ReadOnly<Model> model, ReadOnly<Wiring> wiring) {
    this.model = model;
    this.wiring = wiring;
  }

  /** Gets ready for the first message of a step that uses the mesh. */
  abstract void begin(int step);

  @Override
  protected void onCreate() {
    onResume();
  }

  @Override
  protected void onResume() {
    if (model.get().usesMesh(currentStep())) {
      begin(currentStep());
    } else {
      sync();
    }
  }

  /** Ends a step that used the mesh. The run's last step always does. */
  final void finish(double load) {
    declareLoad(load);
    if (currentStep() < model.get().timeline().ticks()) {
      sync();
    }
  }

  final Mesh mesh() {
    return model.get().requireMesh();
  }
}
