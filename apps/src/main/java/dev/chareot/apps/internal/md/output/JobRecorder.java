package dev.chareot.apps.internal.md.output;

import static java.util.Objects.requireNonNull;

import dev.chareot.apps.internal.md.system.GroupForce;
import dev.chareot.apps.internal.md.system.OutputChanges;
import dev.chareot.apps.internal.md.system.OutputRecorder;
import dev.chareot.apps.internal.md.system.ScriptStage;
import dev.chareot.apps.internal.md.system.Simulation;
import dev.chareot.apps.internal.md.system.StageConditions;
import dev.chareot.apps.internal.md.system.StepMeasurement;
import dev.chareot.apps.internal.md.system.SystemState;
import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.SavedFields;
import dev.chareot.runtime.TypeTag;
import dev.chareot.runtime.Upgrade;
import java.io.PrintStream;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Passes a simulation's energies to the log, and its frames to the output files. */
public final class JobRecorder implements OutputRecorder {
  private final PrintStream out;
  private final LogSettings log;
  private final Consumer<StageConditions> header;
  private final EnergyLog energyLog;
  private final TimingLog timingLog;
  private final @Nullable JobFiles files;
  private final EnergyHistory history;
  private final @Nullable SteeringLog steeringLog;
  private Consumer<StepEnergies> listener = line -> {};
  private OutputChanges changes = OutputChanges.NONE;

  /** The runs and minimisations that have begun. */
  private int runs;

  private int stageStart;
  private int stageEnd;
  private boolean isDynamics;
  private int untimedUntil = Integer.MIN_VALUE;

  @TypeTag("md.recorder-state")
  record Saved(
      @MemberTag(1) List<StepEnergies> printed,
      @MemberTag(2) EnergyLog.Saved log,
      @MemberTag(3) JobFiles.@Nullable Saved files,
      @MemberTag(4) int stageStart,
      @MemberTag(5) boolean isDynamics,
      @MemberTag(6) OutputChanges changes,
      @MemberTag(7) int runs)
      implements Progress {
    @Upgrade
    static void upgrade(SavedFields saved) {
      saved.add("changes", OutputChanges.NONE);
      // The count is not known, so none of the script's lines will be due.
      saved.add("runs", Integer.MIN_VALUE);
    }
  }

  /** Refuses a job whose files could not be written, before any time is spent on it. */
  public JobRecorder(Simulation simulation, OutputSettings settings, PrintStream out, int workers) {
    this.out = out;
    this.log = settings.log();
    this.header = first -> LogHeader.print(out, simulation, settings, first);
    this.energyLog = new EnergyLog(out);
    this.history = new EnergyHistory(simulation, log);
    GroupForce group = simulation.system().externalConstraints().groupForce();
    this.steeringLog = group == null ? null : new SteeringLog(out, group.outputEvery());
    this.timingLog =
        new TimingLog(
            out,
            simulation,
            workers,
            log.nsPerDay(),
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
        lines(),
        energyLog.save(),
        files == null ? null : files.save(),
        stageStart,
        isDynamics,
        changes,
        runs);
  }

  @Override
  public void resume(Progress progress, int step, int stepsLeft) {
    Saved saved = (Saved) progress;
    saved.printed().forEach(history::add);
    energyLog.restore(saved.log());
    if (files != null && saved.files() != null) {
      files.restore(saved.files(), saved.changes());
    }
    changes = saved.changes();
    runs = saved.runs();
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
      files.prepare(stages);
    }
  }

  @Override
  public void begin(ScriptStage stage, int step) {
    stageStart = step;
    stageEnd = step + stage.steps();
    isDynamics = stage instanceof ScriptStage.Run;
    StageConditions conditions = ScriptStage.conditionsOf(stage).orElse(null);
    if (conditions == null) {
      return;
    }
    changes = conditions.output();
    if (files != null) {
      files.begin(changes);
    }
    if (runs == 0) {
      header.accept(conditions);
    }
    printScriptLines();
    runs++;
    printFromScript((isDynamics ? "Running" : "Minimizing") + " for " + stage.steps() + " steps");
  }

  /** Prints what the script has printed since the last run or minimisation. */
  public void printScriptLines() {
    log.scriptLines().apply(runs).forEach(this::printFromScript);
  }

  /** Marks each line of a text as the script's. */
  private void printFromScript(String text) {
    Arrays.stream(text.split("\\R", -1)).forEach(line -> out.println(("TCL: " + line).strip()));
  }

  /** Ends the log of a job that has run to its end. */
  public void end() {
    timingLog.wallClock();
    out.println("Info: End of program");
  }

  @Override
  public void energies(StepMeasurement measurement) {
    int step = measurement.step();
    int numbered = changes.numbered(step);
    if (step == stageStart) {
      timingLog.beginStage(TimingLog.Mark.now(Math.max(step, untimedUntil)));
    } else if (log.timingEvery() > 0 && (numbered % log.timingEvery() == 0 || step == stageEnd)) {
      printTiming(TimingLog.Mark.now(step));
    }
    if (step == stageStart || step == stageEnd || numbered % log.energiesEvery(changes) == 0) {
      StepEnergies line = StepEnergies.of(measurement);
      if (step == stageStart || !isDynamics) {
        energyLog.restartAverages();
      }
      energyLog.print(line, numbered, log.decimals(changes));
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
    int numbered = changes.numbered(now.step());
    timingLog.timing(now, numbered);
    if (isDynamics && log.showsPerformance()) {
      timingLog.performance(now, numbered);
    }
    // The gaps double, so that later lines leave the warming up behind however long it takes.
    int count = numbered / log.timingEvery() - changes.numbered(stageStart) / log.timingEvery();
    boolean last = now.step() == stageEnd;
    if (isDynamics && (last || Integer.bitCount(count) == 1)) {
      timingLog.benchmark(now, last);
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
      files.output(stage, state);
    }
  }
}
