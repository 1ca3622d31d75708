'use strict';

/**
 * Where a machine's cells are drawn. A cell is a node or, on a machine of one node, a processor.
 * Dimensions past the third repeat the block of the first three, along x, y and z in turn.
 */
class MachineGeometry {
  static LONGEST_ROW = 32;
  static BLOCK_GAP = 2;

  constructor(machine) {
    this.machine = machine;
    this.coresPerCell = machine.nodes === 1 ? 1 : machine.coresPerNode;
    this.cells = machine.processors / this.coresPerCell;
    this.ports = Math.max(1, 2 * machine.sizes.length);
    const isRow = machine.sizes.length === 1 && machine.nodes > MachineGeometry.LONGEST_ROW;
    /** Whether neighbours in the drawing are neighbours in the machine. */
    this.isGrid = machine.sizes.length > 0 && machine.nodes > 1 && !isRow;
    const sizes = this.isGrid ? machine.sizes : MachineGeometry.rowsFor(this.cells);
    this.sizes = [...sizes, 1, 1].slice(0, Math.max(3, sizes.length));
    this.is3d = this.sizes.filter((size) => size > 1).length > 2;
    this.extent = [1, 1, 1];
    this.places = [0, 1, 2].map(() => new Float32Array(this.cells));
    this.sizes.forEach((size, dimension) => this.spread(dimension));
  }

  /** Rows whose length is a power of two keep the subtrees of a switched machine together. */
  static rowsFor(cells) {
    const columns = Math.min(cells, 2 ** Math.ceil(Math.log2(Math.sqrt(2 * cells))));
    return [columns, Math.ceil(cells / columns)];
  }

  spread(dimension) {
    const axis = dimension % 3;
    const pitch = dimension < 3 ? 1 : this.extent[axis] + MachineGeometry.BLOCK_GAP;
    for (let at = 0; at < this.cells; at++) {
      this.places[axis][at] += pitch * this.coordinate(at, dimension);
    }
    this.extent[axis] += pitch * (this.sizes[dimension] - 1);
  }

  stride(dimension) {
    let stride = 1;
    for (let lower = 0; lower < dimension; lower++) {
      stride *= this.sizes[lower];
    }
    return stride;
  }

  coordinate(at, dimension) {
    return Math.floor(at / this.stride(dimension)) % this.sizes[dimension];
  }

  cellOf(processor) {
    return Math.floor(processor / this.coresPerCell);
  }

  processorsOf(at) {
    return Array.from({ length: this.coresPerCell }, (_, core) => at * this.coresPerCell + core);
  }

  heaviestProcessor({ map }, at) {
    let heaviest = at * this.coresPerCell;
    for (let next = heaviest + 1; next < (at + 1) * this.coresPerCell; next++) {
      heaviest = map.loads[next] > map.loads[heaviest] ? next : heaviest;
    }
    return heaviest;
  }

  /** The bytes on a cell's busiest outgoing port. */
  bytesOut({ map }, at) {
    let most = 0;
    for (let port = 0; port < this.ports && this.machine.nodes > 1; port++) {
      most = Math.max(most, map.portBytes[at * this.ports + port]);
    }
    return most;
  }

  describe(at) {
    if (this.machine.nodes === 1) {
      return `core ${at}`;
    }
    const place = this.machine.sizes.map((size, dimension) => this.coordinate(at, dimension));
    return this.isGrid ? `node (${place.join(', ')})` : `node ${at}`;
  }
}
