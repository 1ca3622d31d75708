package dev.chareot.cli;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Holds the runtime's packages to the table of layers on the architecture page. */
class RuntimeLayersTest {
  private static final String INTERNAL = "dev.chareot.runtime.internal.";
  private static final int WIRING_LAYER = 8;
  private static final int MOST_PACKAGES_USED = 6;
  private static final Pattern LAYER_ROW = Pattern.compile("(?m)^\\| (\\d) \\| ([^|]+) \\|");
  private static final Pattern QUOTED = Pattern.compile("`(\\w+)`");
  private static final Pattern CLASS_IN_PATH = Pattern.compile("`(\\w+)` \\((\\d)\\)");

  private static final JavaClasses RUNTIME =
      new ClassFileImporter().importPackages("dev.chareot.runtime.internal");

  private static final Map<String, Integer> LAYERS = new HashMap<>();
  private static String page;

  @BeforeAll
  static void readTheTableOfLayers() throws IOException {
    page = Files.readString(Path.of(System.getProperty("chareot.root"), "docs/architecture.md"));
    for (MatchResult row : LAYER_ROW.matcher(page).results().toList()) {
      int layer = Integer.parseInt(row.group(1));
      QUOTED.matcher(row.group(2)).results().forEach(name -> LAYERS.put(name.group(1), layer));
    }
  }

  @Test
  void theTableListsEveryPackage() {
    assertThat(RUNTIME.stream().map(type -> topPackageOf(type.getPackageName())).distinct())
        .containsExactlyInAnyOrderElementsOf(LAYERS.keySet());
  }

  @Test
  void noPackageUsesAHigherLayer() {
    assertThat(dependenciesBetweenPackages())
        .isNotEmpty()
        .filteredOn(use -> layerOf(use.getTargetClass()) > layerOf(use.getOriginClass()))
        .isEmpty();
  }

  @Test
  void noProtocolUsesMoreThanSixOtherPackages() {
    Map<String, Set<String>> used =
        dependenciesBetweenPackages().stream()
            .filter(use -> layerOf(use.getOriginClass()) > 0)
            .filter(use -> layerOf(use.getOriginClass()) < WIRING_LAYER)
            .collect(
                groupingBy(
                    use -> use.getOriginClass().getPackageName(),
                    mapping(use -> use.getTargetClass().getPackageName(), toSet())));

    assertThat(used)
        .isNotEmpty()
        .allSatisfy(
            (user, others) ->
                assertThat(others).as(user).hasSizeLessThanOrEqualTo(MOST_PACKAGES_USED));
  }

  @Test
  void eachPathOnThePageNamesRealClassesAndOnlyGoesDown() {
    List<String> paths = page.lines().filter(line -> CLASS_IN_PATH.matcher(line).find()).toList();

    assertThat(paths).isNotEmpty();
    for (String path : paths) {
      int above = WIRING_LAYER;
      for (MatchResult step : CLASS_IN_PATH.matcher(path).results().toList()) {
        int layer = Integer.parseInt(step.group(2));
        assertThat(RUNTIME.stream().filter(type -> type.getSimpleName().equals(step.group(1))))
            .as(step.group())
            .anyMatch(type -> layerOf(type) == layer);
        assertThat(layer).as(path).isLessThanOrEqualTo(above);
        above = layer;
      }
    }
  }

  private static List<Dependency> dependenciesBetweenPackages() {
    return RUNTIME.stream()
        .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
        .filter(use -> use.getTargetClass().getPackageName().startsWith(INTERNAL))
        .filter(
            use ->
                !use.getTargetClass()
                    .getPackageName()
                    .equals(use.getOriginClass().getPackageName()))
        .toList();
  }

  private static int layerOf(JavaClass type) {
    return LAYERS.get(topPackageOf(type.getPackageName()));
  }

  private static String topPackageOf(String name) {
    return name.substring(INTERNAL.length()).replaceFirst("\\..*", "");
  }
}
