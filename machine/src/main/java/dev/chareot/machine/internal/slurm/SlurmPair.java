package dev.chareot.machine.internal.slurm;

/**
 * One {@code Key=value} of a Slurm file.
 *
 * @param place the file and the line of the key
 */
record SlurmPair(String key, String value, String place) {
  boolean is(String name) {
    return key.equalsIgnoreCase(name);
  }

  IllegalArgumentException fault(String cause) {
    return new IllegalArgumentException(place + ": " + key + " " + cause + ".");
  }
}
