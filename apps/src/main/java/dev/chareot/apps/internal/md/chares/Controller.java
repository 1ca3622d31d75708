package dev.chareot.apps.internal.md.chares;

import dev.chareot.apps.internal.md.dynamics.Readings;
import dev.chareot.runtime.NoCopy;
import java.util.List;

/** The entry methods of the controller. */
interface Controller {
  /** Takes every patch's report of one moment, in any order. */
  void reports(List<Report> reports);

  /** One patch's readings. */
  @NoCopy
  record Report(int moment, int patch, Readings readings) {}
}
