'use strict';

/** The large view of one phase, with the chosen processor's chares and the heaviest of all. */
class MachinePanel {
  static RADIANS_PER_MS = 0.0004;
  static FEW_CELLS = 8;

  colour = 'load';
  layout = 'solid';

  /** The number of the chosen phase, and the chosen processor; null follows the latest and heaviest. */
  phase = null;
  processor = null;

  /** @param refresh shows the page again after a choice */
  constructor(geometry, refresh) {
    this.geometry = geometry;
    this.choose = (choice) => {
      Object.assign(this, choice);
      refresh();
    };
    byId('machine-view').classList.toggle('small', geometry.cells <= MachinePanel.FEW_CELLS && !geometry.is3d);
    this.camera = new Camera();
    this.view = new MachineView(byId('machine-view'), geometry, this.camera, (processor) => this.choose({ processor }));
    byId('phase').addEventListener('change', ({ target }) =>
      this.choose({ phase: target.value ? Number(target.value) : null }),
    );
    byId('processor').max = geometry.machine.processors - 1;
    byId('processor').addEventListener('input', ({ target }) => {
      if (target.value !== '' && target.validity.valid) {
        this.choose({ processor: target.valueAsNumber });
      }
    });
    byId('spin').addEventListener('click', () => this.spin(!this.spinning));
  }

  spin(on) {
    this.spinning = on;
    byId('spin').setAttribute('aria-pressed', on);
    cancelAnimationFrame(this.frame);
    let before;
    const turn = (now) => {
      this.camera.turn((now - (before ?? now)) * MachinePanel.RADIANS_PER_MS, 0);
      before = now;
      this.frame = requestAnimationFrame(turn);
    };
    if (on) {
      this.frame = requestAnimationFrame(turn);
    }
  }

  /** The phase whose picture is wanted, if any. */
  wanted(state) {
    return state.phases.find((phase) => phase.number === this.phase && phase.drawn) ?? state.phases.at(-1);
  }

  show(state, picture) {
    const phase = this.wanted(state);
    this.showControls(state, phase);
    const colourScale = new ColourScale(this.colour, state.machine, picture ? [picture] : []);
    const processor = picture?.map ? (this.processor ?? MachinePanel.heaviest(picture)) : -1;
    this.view.show(picture, colourScale, this.layout, processor);
    const gesture = this.geometry.is3d && this.layout === 'solid' ? 'Drag to turn; click' : 'Click';
    const hint = element('span', `${gesture} a processor for its chares.`);
    fill(byId('machine-legend'), ...(picture?.map ? [...colourScale.legend(), hint] : []));
    byId('processor').closest('aside').hidden = processor < 0;
    if (processor >= 0) {
      this.showProcessor(state, picture, processor);
    }
    this.showHeaviest(state, picture, phase);
  }

  static heaviest({ map }) {
    return map.loads.reduce((best, load, processor) => (load > map.loads[best] ? processor : best), 0);
  }

  showControls(state, phase) {
    const phases = state.phases.filter((one) => one.drawn).map((one) => [one.number, phaseName(one)]);
    const chosen = phase?.number === this.phase ? this.phase : '';
    fillMenu(byId('phase'), phases.length > 1 ? [['', 'Latest phase'], ...phases] : [], chosen);
    fillSwitch(byId('colour'), ColourScale.CHOICES, this.colour, (colour) => this.choose({ colour }));
    fillSwitch(byId('layout'), MachineView.LAYOUTS, this.layout, (layout) => {
      this.spin(false);
      this.choose({ layout });
    });
    byId('colour').hidden = state.machine.nodes === 1;
    byId('layout').hidden = !this.geometry.is3d;
    byId('spin').hidden = !this.geometry.is3d || this.layout !== 'solid';
  }

  showProcessor(state, picture, processor) {
    const { map } = picture;
    const at = this.geometry.cellOf(processor);
    const format = loadFormat(state);
    if (document.activeElement !== byId('processor')) {
      byId('processor').value = processor;
    }
    fill(byId('processor-place'), this.geometry.describe(at) + (this.processor === null ? ', the heaviest' : ''));
    const count = map.chareCounts[processor];
    const cut = count > map.listed ? ` Only the heaviest ${Format.count(map.listed)} are listed.` : '';
    const load = `${format(map.loads[processor])}, ${Format.ratio(map.loads[processor] / picture.meanLoad)}× the mean`;
    fill(byId('processor-facts'), `${Format.some(count, 'chare')}; load ${load}.${cut}`);
    const cores = this.geometry.processorsOf(at).map((core) => [core, String(core)]);
    fillSwitch(byId('cores'), cores.length > 1 ? cores : [], processor, (core) => this.choose({ processor: core }));
    const chares = MachinePanel.charesOn(map, processor);
    const columns = [
      { label: 'Chare', cell: (chare) => chare.name },
      { bar: (chare) => chare.load / chares[0].load },
      { label: 'Load', key: 'load', format },
    ];
    fill(byId('processor-chares'), count > 0 ? table(columns, chares) : emptyNote('No chares are here.'));
  }

  static charesOn(map, processor) {
    const listedOn = (count) => Math.min(count, map.listed);
    const first = total(map.chareCounts.slice(0, processor), listedOn);
    return map.chareNames
      .slice(first, first + listedOn(map.chareCounts[processor]))
      .map((name, i) => ({ name, load: map.chareLoads[first + i] }));
  }

  showHeaviest(state, picture, phase) {
    const [chares, links] = [picture?.heaviestChares ?? [], picture?.busiestLinks ?? []];
    const note = phase ? `${phase.steps > 0 ? 'Per step, over' : 'Over'} ${phaseName(phase)}.` : '';
    document.querySelectorAll('.picture-steps').forEach((hint) => fill(hint, note));
    const reveal = (processor) => {
      this.choose({ processor });
      byId('machine-view').scrollIntoView({ block: 'center' });
    };
    const chareColumns = [
      { label: 'Chare', cell: (chare) => chare.name },
      { bar: (chare) => chare.load / chares[0].load },
      { label: `Load (${loadSource(state)})`, key: 'load', format: loadFormat(state) },
      { label: 'Processor', cell: (chare) => button(String(chare.processor), () => reveal(chare.processor)) },
    ];
    const linkColumns = [
      { label: 'Link', cell: (link) => link.name },
      { bar: (link) => link.bytes / links[0].bytes },
      { label: 'Bytes', key: 'bytes', format: Format.bytes },
    ];
    const unmeasured = 'No phase has been measured.';
    fill(
      byId('chares'),
      chares.length > 0 ? table(chareColumns, chares) : emptyNote(picture ? 'There are no chares.' : unmeasured),
    );
    fill(
      byId('links'),
      links.length > 0 ? table(linkColumns, links) : emptyNote(picture ? 'No traffic crosses a link.' : unmeasured),
    );
  }
}
