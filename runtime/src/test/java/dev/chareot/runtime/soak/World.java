package dev.chareot.runtime.soak;

import dev.chareot.runtime.ChareArray;
import dev.chareot.runtime.ChareMap;
import dev.chareot.runtime.Section;

/**
 * What every chare of a soak run knows.
 *
 * @param array chares that live for the whole run
 * @param map chares that come and go, all but key 0
 */
record World(ChareArray<Dweller> array, ChareMap<Long, Dweller> map, Section<Dweller> section) {
  static final int ARRAY_SIZE = 4;
  static final int STEPS = 3;
  static final long LASTING_KEY = 0;
}
