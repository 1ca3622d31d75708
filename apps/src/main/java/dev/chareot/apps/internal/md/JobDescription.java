package dev.chareot.apps.internal.md;

import dev.chareot.apps.internal.md.output.Figures;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What a job would do, as {@code --check} prints it and {@code --json} writes it.
 *
 * @param mass in amu
 * @param cell the periodic vectors, in Å
 * @param scriptActions the commands of the script that write files or start programs
 * @param idleKeywords each keyword that has no effect, with the cause
 * @param assumptions what the check could not find out without running something
 */
public record JobDescription(
    int atoms,
    double mass,
    double charge,
    List<List<Double>> cell,
    List<String> forces,
    List<String> integrator,
    int patches,
    int computes,
    String kernel,
    List<Stage> stages,
    List<String> reads,
    List<String> writes,
    List<String> scriptActions,
    Map<String, String> idleKeywords,
    List<String> warnings,
    List<String> assumptions) {
  private static final int MAX_STAGES_SHOWN = 40;

  /**
   * One of the job's stages.
   *
   * @param command as a script would ask for it
   * @param firstStep as numbered in the log
   * @param ensemble such as NVT; empty unless the stage is a run
   */
  public record Stage(
      String command,
      int firstStep,
      int steps,
      double picoseconds,
      String ensemble,
      List<String> details) {
    String text() {
      List<String> parts = new ArrayList<>();
      if (steps > 0) {
        parts.add("steps " + firstStep + " to " + (firstStep + steps));
      }
      if (!ensemble.isEmpty()) {
        parts.add(Figures.of(picoseconds) + " ps of " + ensemble);
      }
      parts.addAll(details);
      return parts.isEmpty() ? command : command + ": " + String.join("; ", parts);
    }
  }

  void print(PrintStream out) {
    print(
        out,
        "System",
        List.of(
            "%d atoms, %s amu, charge %s e".formatted(atoms, Figures.of(mass), Figures.of(charge)),
            "%d patches, %d computes, %s kernel".formatted(patches, computes, kernel)));
    List<String> vectors =
        cell.stream()
            .map(vector -> Figures.of(vector.get(0), vector.get(1), vector.get(2)))
            .toList();
    print(out, "Cell", vectors.isEmpty() ? List.of("open") : vectors);
    print(out, "Forces", forces);
    print(out, "Integrator", integrator);
    print(out, "Stages", stageLines());
    print(out, "Reads", reads);
    print(out, "Writes", writes.isEmpty() ? List.of("no files") : writes);
    print(out, "Script", scriptActions);
    print(out, "No effect", idleLines());
    print(out, "Warnings", warnings);
    print(out, "Assumes", assumptions);
    out.println(
        assumptions.isEmpty() ? "The job would run." : "The job would run, as far as can be told.");
  }

  /** Many stages are shown by the first and the last few. */
  private List<String> stageLines() {
    List<String> lines = new ArrayList<>(stages.stream().map(Stage::text).toList());
    if (lines.size() > MAX_STAGES_SHOWN) {
      List<String> middle =
          lines.subList(MAX_STAGES_SHOWN / 2, lines.size() - MAX_STAGES_SHOWN / 2);
      int hidden = middle.size();
      middle.clear();
      middle.add("and " + hidden + " more, which --json has");
    }
    return lines;
  }

  private List<String> idleLines() {
    Map<String, List<String>> byCause = new LinkedHashMap<>();
    idleKeywords.forEach(
        (keyword, cause) -> byCause.computeIfAbsent(cause, none -> new ArrayList<>()).add(keyword));
    return byCause.entrySet().stream()
        .map(group -> String.join(", ", group.getValue()) + " (" + group.getKey() + ")")
        .toList();
  }

  private static void print(PrintStream out, String heading, List<String> lines) {
    for (int at = 0; at < lines.size(); at++) {
      out.println(
          "%-12s%s".formatted(at == 0 ? heading : "", lines.get(at).replaceAll("\\p{Cntrl}", " ")));
    }
  }
}
