package dev.chareot.apps.internal.md.input.forcefield;

import dev.chareot.apps.internal.md.input.structure.PsfAtom;
import dev.chareot.apps.internal.md.input.structure.PsfStructure;
import dev.chareot.apps.internal.md.system.AtomProperties;
import dev.chareot.apps.internal.md.system.LennardJonesTable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The types that a structure uses, numbered in order of first use. */
public final class AtomTypes {
  /**
   * How far an atom's mass may be from its MASS record's, in amu. Topology files round the same
   * element's mass differently.
   */
  private static final double MASS_TOLERANCE = 0.05;

  private static final Pattern WATER_RESIDUE = Pattern.compile("(?i)TIP.*|TP3M|SPCE?|HOH|WAT|SOL");

  private final PsfStructure structure;
  private final ForceField forceField;
  private final List<String> names = new ArrayList<>();
  private final List<LennardJonesParameters> parametersByType = new ArrayList<>();
  private final int[] typeOfAtom;
  private final Set<String> unknown = new HashSet<>();

  public AtomTypes(PsfStructure structure, ForceField forceField) {
    this.structure = structure;
    this.forceField = forceField;
    this.typeOfAtom = new int[structure.atoms().size()];
    Map<String, Integer> numbers = new HashMap<>();
    for (int atom = 0; atom < typeOfAtom.length; atom++) {
      String written = structure.atoms().get(atom).type();
      Integer number = numbers.get(written);
      if (number == null) {
        number = addTypeOf(atom);
        numbers.put(written, number);
      }
      typeOfAtom[atom] = number;
    }
    forceField.checkUnterminatedFiles(new LinkedHashSet<>(names), this::isOnlyInWater);
    for (int atom = 0; parametersByType.size() < names.size(); atom++) {
      if (typeOfAtom[atom] == parametersByType.size()) {
        parametersByType.add(parametersOf(atom));
      }
    }
  }

  private boolean isOnlyInWater(String type) {
    return IntStream.range(0, typeOfAtom.length)
        .filter(atom -> nameOf(atom).equals(type))
        .allMatch(atom -> WATER_RESIDUE.matcher(structure.atoms().get(atom).residue()).matches());
  }

  private int addTypeOf(int atom) {
    String written = structure.atoms().get(atom).type();
    boolean numbered =
        forceField.lennardJones.exactly(List.of(written)) == null
            && written.chars().allMatch(Character::isDigit);
    names.add(numbered ? nameOfNumberedType(atom) : written);
    return names.size() - 1;
  }

  private LennardJonesParameters parametersOf(int atom) {
    String name = nameOf(atom);
    LennardJonesParameters parameters = forceField.lennardJones.lookUp(List.of(name));
    if (parameters == null) {
      unknown.add(name);
      forceField.lacks(
          structure,
          atom,
          "NONBONDED parameters for type %s, needed by %s"
              .formatted(name, structure.describe(atom)));
      return new LennardJonesParameters(0, 0, 0, 0);
    }
    if (forceField.lennardJones.exactly(List.of(name)) == null) {
      forceField.warnings.accept(
          "type " + name + " has no NONBONDED entry of its own, and takes a wildcard's");
    }
    return parameters;
  }

  /**
   * Finds the name of a numeric atom type. Files reuse each other's numbers, so the mass has to
   * agree too.
   */
  private String nameOfNumberedType(int atom) {
    PsfAtom given = structure.atoms().get(atom);
    List<String> matches =
        forceField.numberedTypes.stream()
            .filter(type -> type.number().equals(given.type()))
            .filter(type -> Math.abs(type.mass() - given.mass()) < MASS_TOLERANCE)
            .map(ForceField.NumberedType::name)
            .distinct()
            .toList();
    if (matches.size() != 1) {
      throw structure.refuse(
          atom,
          ("%s has the numeric type %s, and %d MASS records in %s have that number and mass;"
                  + " write the PSF with type names (X-PLOR form)")
              .formatted(
                  structure.describe(atom), given.type(), matches.size(), forceField.sources()));
    }
    return matches.get(0);
  }

  /** Whether the files lack a type altogether, and so its bonded terms too. */
  boolean isUnknown(String name) {
    return unknown.contains(name);
  }

  String nameOf(int atom) {
    return names.get(typeOfAtom[atom]);
  }

  public AtomProperties atoms() {
    List<PsfAtom> atoms = structure.atoms();
    return new AtomProperties(
        atoms.stream().mapToDouble(PsfAtom::mass).toArray(),
        atoms.stream().mapToDouble(PsfAtom::charge).toArray(),
        typeOfAtom);
  }

  /** The table of pairs. With {@code geometric}, their distances are geometric means. */
  public LennardJonesTable lennardJones(boolean geometric) {
    int count = names.size();
    boolean[] nbfix = new boolean[count * count];
    List<LennardJonesParameters> pairs = new ArrayList<>();
    for (int first = 0; first < count; first++) {
      for (int second = 0; second < count; second++) {
        LennardJonesParameters given =
            forceField.nbfix.lookUp(List.of(names.get(first), names.get(second)));
        nbfix[pairs.size()] = given != null || geometric;
        pairs.add(
            given != null
                ? given
                : parametersByType
                    .get(first)
                    .combinedWith(parametersByType.get(second), geometric));
      }
    }
    return new LennardJonesTable(
        parametersByType.stream().mapToDouble(LennardJonesParameters::rmin).toArray(),
        parametersByType.stream()
            .mapToDouble(parameters -> Math.sqrt(parameters.depth()))
            .toArray(),
        pairs.stream().mapToDouble(LennardJonesParameters::rmin).toArray(),
        pairs.stream().mapToDouble(LennardJonesParameters::depth).toArray(),
        pairs.stream().mapToDouble(LennardJonesParameters::rmin14).toArray(),
        pairs.stream().mapToDouble(LennardJonesParameters::depth14).toArray(),
        nbfix);
  }
}
