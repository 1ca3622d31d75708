'use strict';

/** The light or dark theme. It follows the system until the reader chooses one. */
const Theme = (() => {
  const system = matchMedia('(prefers-color-scheme: dark)');
  const listeners = [];
  let dark;
  let colours;

  function set(wantDark) {
    dark = wantDark;
    colours = new Map();
    document.documentElement.dataset.theme = dark ? 'dark' : 'light';
    byId('theme').textContent = dark ? 'Light' : 'Dark';
    listeners.forEach((listener) => listener());
  }

  /** One of the style sheet's colours, for a canvas. */
  function colour(name) {
    if (!colours.has(name)) {
      colours.set(name, getComputedStyle(document.documentElement).getPropertyValue(`--${name}`));
    }
    return colours.get(name);
  }

  system.addEventListener('change', () => set(system.matches));
  byId('theme').addEventListener('click', () => set(!dark));
  set(system.matches);
  return { colour, isDark: () => dark, onChange: (listener) => listeners.push(listener) };
})();

/** Colours for levels from 0 to 1, blended between stops for the light and the dark theme. */
class ColourRamp {
  static STEPS = 49;

  /** The load ramp runs from idle, through a neutral mean, to overloaded, without relying on red and green. */
  static LOAD = new ColourRamp(
    [
      [33, 102, 172],
      [116, 173, 216],
      [208, 212, 218],
      [244, 160, 72],
      [178, 62, 6],
    ],
    [
      [110, 190, 255],
      [66, 128, 190],
      [92, 102, 118],
      [214, 126, 48],
      [255, 196, 92],
    ],
  );

  /** The traffic ramp differs ever more from the page in lightness, so that it can be read without hue. */
  static TRAFFIC = new ColourRamp(
    [
      [226, 230, 236],
      [250, 204, 120],
      [232, 120, 50],
      [160, 44, 96],
      [56, 16, 92],
    ],
    [
      [44, 54, 72],
      [104, 58, 132],
      [196, 78, 100],
      [246, 152, 60],
      [252, 244, 170],
    ],
  );

  constructor(light, dark) {
    this.tables = [light, dark].map(ColourRamp.blend);
  }

  static blend(stops) {
    return Array.from({ length: ColourRamp.STEPS }, (_, step) => {
      const at = (step / (ColourRamp.STEPS - 1)) * (stops.length - 1);
      const low = Math.min(Math.floor(at), stops.length - 2);
      return stops[low].map((part, i) => Math.round(part + (stops[low + 1][i] - part) * (at - low)));
    });
  }

  static stepOf(level) {
    return Math.round(Math.min(1, level || 0) * (ColourRamp.STEPS - 1));
  }

  /** [red, green, blue] for each step. */
  table() {
    return this.tables[Theme.isDark() ? 1 : 0];
  }

  styles() {
    return this.table().map((rgb) => `rgb(${rgb})`);
  }
}

/** Maps load or traffic to colours. Pictures that are compared share one scale. */
class ColourScale {
  static CHOICES = [
    ['load', 'Load'],
    ['links', 'Link traffic'],
  ];

  /** The load, as a multiple of the mean, at the end of the ramp. */
  static FULL_LOAD = 2;

  constructor(kind, machine, pictures) {
    this.byLinks = kind === 'links';
    this.isGrid = machine.sizes.length > 0;
    this.ramp = this.byLinks ? ColourRamp.TRAFFIC : ColourRamp.LOAD;
    this.fullBytes = Math.max(0, ...pictures.map((picture) => this.mostBytes(picture))) || 1;
  }

  mostBytes(picture) {
    return this.isGrid
      ? (picture.busiestLinks[0]?.bytes ?? 0)
      : (picture.map?.portBytes.reduce((most, bytes) => Math.max(most, bytes), 0) ?? 0);
  }

  /** The step of the ramp for each cell of a geometry. */
  steps(picture, geometry) {
    const steps = new Uint8Array(geometry.cells);
    for (let at = 0; at < geometry.cells; at++) {
      const level = this.byLinks
        ? geometry.bytesOut(picture, at) / this.fullBytes
        : picture.map.loads[geometry.heaviestProcessor(picture, at)] / picture.meanLoad / ColourScale.FULL_LOAD;
      steps[at] = ColourRamp.stepOf(level);
    }
    return steps;
  }

  legend() {
    const ramp = element('span.ramp');
    ramp.style.background = `linear-gradient(to right, ${this.ramp.styles()})`;
    const traffic = this.isGrid ? 'Bytes a step; a node shows its busiest link' : 'Bytes a step out of a node';
    const [title, least, most] = this.byLinks
      ? [traffic, '0', Format.bytes(this.fullBytes)]
      : ['Load; grey is the mean', 'idle', `${ColourScale.FULL_LOAD}× or more`];
    return [element('span', title), element('span.scale', least, ramp, most)];
  }
}
