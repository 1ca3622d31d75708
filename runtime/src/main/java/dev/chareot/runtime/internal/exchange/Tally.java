package dev.chareot.runtime.internal.exchange;

/** Numbers that are combined over all JVMs, place by place. */
public record Tally(double[][] sums, double... maxima) {
  /** Takes another tally of the same shape into this one. */
  public Tally add(Tally other) {
    for (int row = 0; row < sums.length; row++) {
      for (int place = 0; place < sums[row].length; place++) {
        sums[row][place] += other.sums[row][place];
      }
    }
    for (int place = 0; place < maxima.length; place++) {
      maxima[place] = Math.max(maxima[place], other.maxima[place]);
    }
    return this;
  }
}
