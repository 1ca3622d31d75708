package org.example;

import dev.chareot.runtime.Callback;

/** The messages that a segment of the ring takes. */
public interface Segment {
  void start();

  void edge(int step, int side, double temperature);

  void reportHottest(Callback<Double> to);
}
