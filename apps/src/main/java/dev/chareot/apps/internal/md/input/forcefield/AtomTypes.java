package dev.chareot.apps.internal.md.input.forcefield;

import dev.chareot.apps.internal.md.input.structure.PsfAtom;
import dev.chareot.apps.internal.md.input.structure.Structure;
import dev.chareot.apps.internal.md.system.Atoms;
import dev.chareot.apps.internal.md.system.LennardJones;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The types that a structure uses, numbered in order of first use. */
public final class AtomTypes {
  /** In amu. Topology files round the same element's mass differently. */
  private static final double MASS_TOLERANCE = 0.05;

  private final Structure structure;
  private final ForceField forceField;
  private final List<String> names = new ArrayList<>();
  private final List<Well> wells = new ArrayList<>();
  private final int[] typeOfAtom;

  public AtomTypes(Structure structure, ForceField forceField) {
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
  }

  private int addTypeOf(int atom) {
    String written = structure.atoms().get(atom).type();
    boolean numbered =
        !forceField.wells.containsKey(written) && written.chars().allMatch(Character::isDigit);
    String name = numbered ? nameOfNumberedType(atom) : written;
    Well well = forceField.wells.get(name);
    if (well == null) {
      throw structure.refuse(
          atom,
          "no NONBONDED parameters for type %s, needed by %s, in %s"
              .formatted(name, structure.describe(atom), forceField.sources()));
    }
    names.add(name);
    wells.add(well);
    return names.size() - 1;
  }

  /** Files reuse each other's numbers, so the mass has to agree too. */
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

  String nameOf(int atom) {
    return names.get(typeOfAtom[atom]);
  }

  public Atoms atoms() {
    List<PsfAtom> atoms = structure.atoms();
    return new Atoms(
        atoms.stream().mapToDouble(PsfAtom::mass).toArray(),
        atoms.stream().mapToDouble(PsfAtom::charge).toArray(),
        typeOfAtom);
  }

  public LennardJones lennardJones() {
    int count = names.size();
    boolean[] fixed = new boolean[count * count];
    List<Well> pairs = new ArrayList<>();
    for (int first = 0; first < count; first++) {
      for (int second = 0; second < count; second++) {
        Well given = forceField.fixedWells.exactly(List.of(names.get(first), names.get(second)));
        fixed[pairs.size()] = given != null;
        pairs.add(given != null ? given : wells.get(first).combinedWith(wells.get(second)));
      }
    }
    return new LennardJones(
        wells.stream().mapToDouble(Well::rmin).toArray(),
        wells.stream().mapToDouble(well -> Math.sqrt(well.depth())).toArray(),
        pairs.stream().mapToDouble(Well::rmin).toArray(),
        pairs.stream().mapToDouble(Well::depth).toArray(),
        pairs.stream().mapToDouble(Well::rmin14).toArray(),
        pairs.stream().mapToDouble(Well::depth14).toArray(),
        fixed);
  }
}
