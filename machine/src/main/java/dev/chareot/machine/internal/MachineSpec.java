package dev.chareot.machine.internal;

import static java.util.stream.Collectors.joining;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.Locale;

/** A checked description of a machine, as a user writes it. */
public record MachineSpec(String name, int[] sizes, boolean wraps, int coresPerNode) {
  private static final int MAX_PROCESSORS = 1 << 20;
  private static final String TORUS = "torus";
  private static final String MESH = "mesh";

  /** Reads {@code KIND:AxBxC}. */
  public static MachineSpec parse(String text, int coresPerNode) {
    if (coresPerNode < 1) {
      throw new IllegalArgumentException(
          "A node needs at least 1 core, not %d; use a count such as 1 or 4."
              .formatted(coresPerNode));
    }
    String[] parts = text.strip().toLowerCase(Locale.ROOT).split(":", -1);
    String kind = parts[0];
    if (!kind.equals(TORUS) && !kind.equals(MESH)) {
      throw refusal(text, "is neither a torus nor a mesh");
    }
    if (parts.length != 2 || parts[1].isEmpty()) {
      throw refusal(text, "needs one colon and then its sizes");
    }
    int[] sizes = Arrays.stream(parts[1].split("x", -1)).mapToInt(s -> size(text, s)).toArray();
    double nodes = Arrays.stream(sizes).asDoubleStream().reduce(1, (a, b) -> a * b);
    if (nodes * coresPerNode > MAX_PROCESSORS) {
      throw tooLarge(text, coresPerNode);
    }
    String shape = Arrays.stream(sizes).mapToObj(Integer::toString).collect(joining("x"));
    return new MachineSpec(kind + ":" + shape, sizes, kind.equals(TORUS), coresPerNode);
  }

  /** One node with the given number of cores. */
  public static MachineSpec local(int processors) {
    if (processors < 1 || processors > MAX_PROCESSORS) {
      throw new IllegalArgumentException(
          String.format(
              Locale.ROOT,
              "A local machine has from 1 to %,d processors, not %d.",
              MAX_PROCESSORS,
              processors));
    }
    return new MachineSpec("local", new int[] {1}, false, processors);
  }

  private static int size(String text, String digits) {
    if (!digits.matches("-?[0-9]+")) {
      throw refusal(text, "has the size '" + digits + "', which is not a whole number");
    }
    BigInteger size = new BigInteger(digits);
    if (size.signum() < 1) {
      throw refusal(text, "has the size " + digits + ", but every size must be at least 1");
    }
    if (size.compareTo(BigInteger.valueOf(MAX_PROCESSORS)) > 0) {
      throw tooLarge(text, 1);
    }
    return size.intValue();
  }

  private static IllegalArgumentException tooLarge(String text, int coresPerNode) {
    String cores = coresPerNode == 1 ? "" : "with " + coresPerNode + " cores per node ";
    return refusal(
        text,
        String.format(
            Locale.ROOT, "%shas more than the limit of %,d processors", cores, MAX_PROCESSORS));
  }

  private static IllegalArgumentException refusal(String text, String fault) {
    return new IllegalArgumentException(
        "The machine '%s' %s; write one such as torus:8x8x8 or mesh:16x16.".formatted(text, fault));
  }
}
