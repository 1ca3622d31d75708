package dev.chareot.apps.internal.md.input.structure;

import dev.chareot.apps.internal.md.input.text.InputLine;
import dev.chareot.apps.internal.md.system.LonePairGeometry;
import dev.chareot.apps.internal.md.system.LonePairs;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * Reads a PSF's {@code !NUMLP} section: a line for each lone pair's geometry, and then one list of
 * every lone pair and its hosts.
 */
final class LonePairSection {
  private static final int COLUMNS = 6;

  private LonePairSection() {}

  static LonePairs read(PsfSection section, List<PsfAtom> atoms) {
    List<InputLine> lines = section.body();
    int count = section.count();
    section.requireSize(count, Math.min(count, lines.size()), "lone pairs");
    int[] starts = new int[count + 1];
    List<LonePairGeometry> geometry = new ArrayList<>();
    for (int number = 0; number < count; number++) {
      InputLine line = lines.get(number);
      int hosts = hosts(line, starts[number]);
      starts[number + 1] = starts[number] + 1 + hosts;
      geometry.add(geometry(line, hosts));
    }
    int[] listed =
        section.integers(
            lines.subList(count, lines.size()),
            starts[count],
            "an atom in !NUMLP",
            1,
            atoms.size());
    List<LonePairs.Entry> entries = new ArrayList<>();
    BitSet seen = new BitSet();
    for (int number = 0; number < count; number++) {
      int[] members =
          Arrays.stream(listed, starts[number], starts[number + 1]).map(atom -> atom - 1).toArray();
      check(lines.get(number), members, atoms, seen);
      int[] padded = {members[0], members[1], members[2], members[members.length - 1]};
      entries.add(new LonePairs.Entry(padded, geometry.get(number)));
    }
    return LonePairs.of(entries.stream());
  }

  /** Reads the number of hosts, from a line whose atoms should follow {@code start} others. */
  private static int hosts(InputLine line, int start) {
    List<String> words = line.words();
    if (words.size() != COLUMNS) {
      throw line.refuse(
          "a lone pair needs its number of hosts, their place in the list, F and three values");
    }
    int hosts = line.integer(words.get(0), "a lone pair's number of hosts", 2, 3);
    if (line.integer(words.get(1), "a place in the list", 1, Integer.MAX_VALUE) != start + 1) {
      throw line.refuse("expected place %d in the list, not %s".formatted(start + 1, words.get(1)));
    }
    if (!words.get(2).equalsIgnoreCase("F")) {
      throw line.refuse("expected F; lone pairs with weighted hosts are not supported");
    }
    return hosts;
  }

  private static LonePairGeometry geometry(InputLine line, int hosts) {
    List<String> words = line.words();
    double distance = line.real(words.get(3), "a lone pair's distance");
    double second = line.real(words.get(4), "a lone pair's angle or scale");
    double dihedral = Math.toRadians(line.real(words.get(5), "a lone pair's dihedral"));
    if (hosts == 2) {
      return LonePairGeometry.colinear(distance, second);
    }
    return distance < 0
        ? LonePairGeometry.bisector(-distance, Math.toRadians(second), dihedral)
        : LonePairGeometry.relative(distance, Math.toRadians(second), dihedral);
  }

  private static void check(InputLine line, int[] members, List<PsfAtom> atoms, BitSet seen) {
    String name = "atom " + (members[0] + 1);
    if (!atoms.get(members[0]).massless()) {
      throw line.refuse(name + " has mass, so it cannot be a lone pair");
    }
    if (seen.get(members[0]) || Arrays.stream(members).distinct().count() < members.length) {
      throw line.refuse(name + ", or one of its hosts, is listed twice");
    }
    seen.set(members[0]);
    if (atoms.get(members[1]).hydrogen()
        || Arrays.stream(members).skip(1).anyMatch(host -> atoms.get(host).massless())) {
      throw line.refuse("the hosts of " + name + " must have mass, and the first be a heavy atom");
    }
  }
}
