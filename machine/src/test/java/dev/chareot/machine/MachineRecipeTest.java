package dev.chareot.machine;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MachineRecipeTest {
  @Test
  void buildsEveryKindOfMachineAgain() {
    MeasuredCluster.Link link = new MeasuredCluster.Link(1e-4, 1e9);
    List<MeasuredCluster.Jvm> jvms =
        List.of(
            new MeasuredCluster.Jvm("a", 2),
            new MeasuredCluster.Jvm("b", 2),
            new MeasuredCluster.Jvm("a", 2));

    requireRebuilt(Machine.local(3));
    requireRebuilt(Machine.parse("Torus:4x3", 2, Map.of("processor.speed", "0.5")));
    requireRebuilt(Machine.parse("mesh:4x4", 1).restrictedTo(1, 7, 14));
    requireRebuilt(Machine.cluster(new MeasuredCluster(jvms, link, Map.of("a", link, "b", link))));
  }

  @Test
  void needsNoFile(@TempDir Path folder) throws IOException {
    Path preset = Files.writeString(folder.resolve("own.conf"), Machine.presetFile("torus"));
    Path slurm =
        Files.writeString(
            folder.resolve("topology.conf"),
            "SwitchName=a Nodes=n[1-2]\nSwitchName=b Nodes=n[3-4]\nSwitchName=top Switches=a,b\n");
    Machine sized = Machine.parse(preset + ":5x2", 1);
    Machine ofJob =
        Machine.parse(slurm.toString(), 2, Map.of(), Map.of("SLURM_JOB_NODELIST", "n[2-4]"));
    Files.delete(preset);
    Files.delete(slurm);

    requireRebuilt(sized);
    requireRebuilt(ofJob);
  }

  private static void requireRebuilt(Machine machine) {
    Machine again = machine.recipe().build();

    assertThat(again.name()).isEqualTo(machine.name());
    assertThat(again.recipe()).isEqualTo(machine.recipe());
    assertThat(routesOf(again)).isEqualTo(routesOf(machine));
  }

  private static List<List<Integer>> routesOf(Machine machine) {
    List<List<Integer>> routes = new ArrayList<>();
    for (int from = 0; from < machine.processors(); from++) {
      for (int to = 0; to < machine.processors(); to++) {
        List<Integer> links = new ArrayList<>();
        machine.route(from, to, links::add);
        routes.add(links);
      }
    }
    return routes;
  }
}
