package dev.chareot.apps.internal.md.output;

import static java.util.Objects.requireNonNull;

import dev.chareot.apps.internal.md.system.GroupForce;
import dev.chareot.apps.internal.md.system.OutputRecorder;
import dev.chareot.apps.internal.md.system.ScriptStage;
import dev.chareot.apps.internal.md.system.Simulation;
import dev.chareot.apps.internal.md.system.StepMeasurement;
import dev.chareot.apps.internal.md.system.SystemState;
import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.TypeTag;
import java.io.PrintStream;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Passes a simulation's energies to the log, and its frames to the output files. */
public final class JobRecorder implements OutputRecorder {
  private final PrintStream out;
  private final OutputSettings settings;
  private final EnergyLog energyLog;
  private final TimingLog timingLog;
  private final @Nullable JobFiles files;
  private final EnergyHistory history;
  private final @Nullable SteeringLog steeringLog;

  private Consumer<StepEnergies> listener = line -> {};
  private int stageStart;
  private int stageEnd;
  private boolean isDynamics;
  private int untimedUntil = Integer.MIN_VALUE;

  @TypeTag("md.recorder-state")
  private record Saved(
      @MemberTag(1) List<StepEnergies> printed,
      @MemberTag(2) EnergyLog.Saved log,
      @MemberTag(3) JobFiles.@Nullable Saved files,
      @MemberTag(4) int stageStart,
      @MemberTag(5) boolean isDynamics)
      implements Progress {}

  /** Refuses a job whose files could not be written, before any time is spent on it. */
  public JobRecorder(Simulation simulation, OutputSettings settings, PrintStream out) {
    this.out = out;
    this.settings = settings;
    this.energyLog = new EnergyLog(out);
    this.history = new EnergyHistory(simulation, settings.energiesEvery());
    GroupForce group = simulation.system().externalConstraints().groupForce();
    this.steeringLog = group == null ? null : new SteeringLog(out, group.outputEvery());

    this.timingLog =
        new TimingLog(
            out,
            simulation.dynamics().timestepFs(),
            simulation.lastStep(),
            TimingLog.Mark.now(simulation.start().step()));
    this.files = settings.files() == null ? null : new JobFiles(settings.files(), simulation, out);
  }

  /** Also hands each printed line of energies to a listener. */
  public void onEnergies(Consumer<StepEnergies> newListener) {
    listener = newListener;
  }

  /** The printed energies or, in a long job, a sample of them. */
  public List<StepEnergies> lines() {
    return history.toList();
  }

  /** The number of steps between {@link #lines}. */
  public long linesEvery() {
    return history.every();
  }

  @Override
  public Progress progress() {
    return new Saved(
        lines(), energyLog.save(), files == null ? null : files.save(), stageStart, isDynamics);
  }

  @Override
  public void resume(Progress progress, int step, int stepsLeft) {
    Saved saved = (Saved) progress;
    saved.printed().forEach(history::add);
    energyLog.restore(saved.log());
    if (files != null && saved.files() != null) {
      files.restore(saved.files());
    }
    stageStart = saved.stageStart();
    stageEnd = step + stepsLeft;
    isDynamics = saved.isDynamics();
  }

  @Override
  public void skipTimeUntil(int step) {
    untimedUntil = step;
    timingLog.beginStage(TimingLog.Mark.now(step));
  }

  @Override
  public void extend(List<ScriptStage> stages, int step) {
    history.extend(stages);
    timingLog.endAt(step + stages.stream().mapToInt(ScriptStage::steps).sum());
    if (files != null) {
      files.prepareStates(stages);
    }
  }

  @Override
  public void begin(ScriptStage stage, int step) {
    stageStart = step;
    stageEnd = step + stage.steps();
    isDynamics = stage instanceof ScriptStage.Run;
    if (stage.steps() > 0) {
      out.println(
          "TCL: " + (isDynamics ? "Running" : "Minimizing") + " for " + stage.steps() + " steps");
    }
  }

  @Override
  public void energies(StepMeasurement measurement) {
    int step = measurement.step();
    if (step == stageStart) {
      timingLog.beginStage(TimingLog.Mark.now(Math.max(step, untimedUntil)));
    } else if (settings.timingEvery() > 0
        && (step % settings.timingEvery() == 0 || step == stageEnd)) {
      printTiming(TimingLog.Mark.now(step));
    }
    if (step == stageStart || step == stageEnd || step % settings.energiesEvery() == 0) {
      StepEnergies line = StepEnergies.of(measurement);
      if (step == stageStart || !isDynamics) {
        energyLog.restartAverages();
      }
      energyLog.print(line);
      listener.accept(line);
      history.add(line);
    }
  }

  @Override
  public void groupForce(int step, GroupForce.Reading reading) {
    requireNonNull(steeringLog).print(step, reading);
  }

  private void printTiming(TimingLog.Mark now) {
    // The runtime suppresses replayed output by counting its lines, so replayed steps must print
    // theirs too.
    boolean replayed = now.step() <= untimedUntil;
    if (replayed) {
      timingLog.beginStage(TimingLog.Mark.now(now.step() - 1));
    }
    timingLog.timing(now);
    if (isDynamics) {
      timingLog.performance(now);
    }
    if (replayed) {
      skipTimeUntil(untimedUntil);
    }
  }

  @Override
  public void frame(SystemState state) {
    if (files != null) {
      files.frame(state);
    }
  }

  @Override
  public void output(ScriptStage.Output stage, SystemState state) {
    if (files != null) {
      files.output(stage.name(), state);
    }
  }
}
