package dev.chareot.balancers.internal.topo.refinement;

import dev.chareot.balancers.internal.assignment.CharesByProcessor;
import dev.chareot.balancers.internal.graph.CsrGraph;
import dev.chareot.balancers.internal.topo.cost.HubVertices;
import dev.chareot.balancers.internal.topo.cost.IncrementalPlacement;
import dev.chareot.balancers.internal.topo.cost.MappingModel;
import dev.chareot.balancers.internal.topo.cost.ProcessorCapacities;
import java.util.Arrays;

/**
 * The chares that get turns where not all do: those on a border, and the neighbours of those that
 * have moved. In a repair, only borders of processors that have been over the target count.
 */
final class ActiveChares {
  private final IncrementalPlacement placement;
  private final MappingModel model;
  private final CsrGraph starGraph;
  private final int[] chares;
  private final boolean[] active;
  private final boolean[] neighboursAdded;
  private final boolean[] borderAdded;

  /** Spokes fill {@link #chares} from its end, and the others from its start. */
  private int spokes;

  private int others;

  ActiveChares(IncrementalPlacement placement) {
    this.placement = placement;
    model = placement.model();
    starGraph = model.traffic().starGraph();
    chares = new int[model.chares()];
    active = new boolean[chares.length];
    neighboursAdded = new boolean[chares.length];
    borderAdded = new boolean[model.processors()];
  }

  int size(boolean withSpokes) {
    return withSpokes ? others + spokes : others;
  }

  /** One of the chares, of which the spokes come last. */
  int get(int rank) {
    return rank < others ? chares[rank] : chares[chares.length - 1 - (rank - others)];
  }

  /** Starts again from the chares that are on any border now. */
  void resetToAllBorders() {
    Arrays.fill(active, false);
    Arrays.fill(neighboursAdded, false);
    spokes = 0;
    others = 0;
    for (int chare = 0; chare < chares.length; chare++) {
      addIfOnBorder(chare, placement.processorOf(chare));
    }
  }

  void addBordersOfOverloaded() {
    CharesByProcessor residents = placement.residents();
    double target = model.capacities().target() + ProcessorCapacities.ROUNDING;
    for (int processor = 0; processor < borderAdded.length; processor++) {
      if (!borderAdded[processor] && placement.excess(processor, target) > 0) {
        borderAdded[processor] = true;
        for (int rank = 0; rank < residents.count(processor); rank++) {
          addIfOnBorder(residents.get(processor, rank), processor);
        }
      }
    }
  }

  /** A hub's spokes are left out, since one move of the hub would bring in the whole graph. */
  void addNeighboursOf(int chare) {
    if (neighboursAdded[chare]) {
      return;
    }
    neighboursAdded[chare] = true;
    for (int arc = starGraph.starts()[chare]; arc < starGraph.starts()[chare + 1]; arc++) {
      if (!HubVertices.isHubBeside(starGraph, chare, starGraph.neighbours()[arc])) {
        add(starGraph.neighbours()[arc]);
      }
    }
  }

  /** A chare that talks to none counts as on the border, since it is free to go. */
  private void addIfOnBorder(int chare, int processor) {
    int[] neighbours = starGraph.neighbours();
    int end = starGraph.starts()[chare + 1];
    int arc = starGraph.starts()[chare];
    boolean onBorder = arc == end;
    for (; arc < end && !onBorder; arc++) {
      onBorder = placement.processorOf(neighbours[arc]) != processor;
    }
    if (onBorder) {
      add(chare);
    }
  }

  private void add(int chare) {
    if (!active[chare]) {
      active[chare] = true;
      int[] notSpokes = model.traffic().notSpokes();
      boolean spoke = notSpokes.length < chares.length && Arrays.binarySearch(notSpokes, chare) < 0;
      chares[spoke ? chares.length - ++spokes : others++] = chare;
    }
  }
}
