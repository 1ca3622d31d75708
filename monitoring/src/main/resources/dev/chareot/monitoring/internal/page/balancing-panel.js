'use strict';

/** The phases on either side of one balancing point. */
class BalancingPanel {
  static COMPARED = ['imbalance', 'hopBytes', 'hopsPerByte', 'maxLinkBytes', 'predictedStepMs', 'wallMsPerStep'];

  /** The number of the phase that follows the chosen balancing point; null follows the latest moves. */
  phase = null;

  constructor(geometry, refresh) {
    const camera = new Camera();
    this.views = ['before-view', 'after-view'].map((id) => new MachineView(byId(id), geometry, camera));
    byId('balancing').addEventListener('change', ({ target }) => {
      this.phase = target.value ? Number(target.value) : null;
      refresh();
    });
  }

  static pairs({ phases }) {
    return phases
      .map((after, i) => [phases[i - 1], after])
      .filter(([before, after]) => before?.number === after.number - 1);
  }

  /** The phases before and after the chosen balancing point, or none if there is no such point. */
  wanted(state) {
    const pairs = BalancingPanel.pairs(state);
    const latestWithMoves = pairs.findLast(([, after]) => after.migrations > 0);
    return pairs.find(([, after]) => after.number === this.phase) ?? latestWithMoves ?? pairs.at(-1) ?? [];
  }

  /** @param style the `colour` and `layout` of the large view */
  show(state, pictures, style) {
    const [before, after] = this.wanted(state);
    const points = BalancingPanel.pairs(state).map(([, one]) => [
      one.number,
      `step ${Format.count(one.step)}: ${Format.count(one.migrations)} moved`,
    ]);
    const chosen = after?.number === this.phase ? this.phase : '';
    fillMenu(byId('balancing'), points.length > 1 ? [['', 'Latest moves'], ...points] : [], chosen);
    const phase = after ?? state.phases.at(-1);
    byId('balancing-body').hidden = !phase;
    byId('balancing-table').parentElement.hidden = !after;
    fill(byId('balancing-price'), after ? BalancingPanel.price(after) : BalancingPanel.excuse(state));
    if (after) {
      BalancingPanel.showFigures(before, after);
    }
    if (phase) {
      BalancingPanel.showHistogram(before, phase);
    }
    this.showViews(state, pictures, style);
  }

  static price({ number, step, migrations, migrationBytes, balanceMs, finished }) {
    const moved = `${Format.some(migrations, 'chare')} (${Format.bytes(migrationBytes)})`;
    const estimated = finished ? '' : ' The phase after it is still under way, so its figures are estimates.';
    const cold = number === 1 ? ' Measured times before it include the JVM’s warm-up.' : '';
    return `At step ${Format.count(step)}, balancing moved ${moved} and took ${Format.ms(balanceMs)}.${estimated}${cold}`;
  }

  static excuse({ balancer, ending }) {
    if (balancer === 'none') {
      return 'Balancing is off.';
    }
    return ending
      ? 'There is no balancing to show.'
      : 'This appears once the phase after a balancing has been measured.';
  }

  static showFigures(before, after) {
    const of = (phase) => (key) => figureElement(key, phase[key], FIGURES[key].format);
    const columns = [
      { cell: (key) => FIGURES[key].label },
      { label: 'Before', cell: of(before) },
      { label: 'After', cell: of(after) },
      { label: 'Change', cell: (key) => change(before[key], after[key]) },
    ];
    fill(byId('balancing-table'), table(columns, BalancingPanel.COMPARED));
  }

  static showHistogram(before, after) {
    const series = [
      { style: 'before', bytes: before?.bytesByHops },
      { style: 'after', bytes: after.bytesByHops },
    ].filter((one) => one.bytes);
    const keys = series.map(({ style }) => element('span', element(`span.swatch.${style}`), style));
    const legend = element('div.legend', element('span', 'Hops; 0 stays on its node'), ...(before ? keys : []));
    fill(byId('hop-histogram'), hopHistogram(series), legend);
  }

  showViews(state, pictures, { colour, layout }) {
    const drawable = pictures.length === 2 && pictures.every((picture) => picture?.map);
    byId('balancing-views').hidden = !drawable;
    if (drawable) {
      const colourScale = new ColourScale(colour, state.machine, pictures);
      this.views.forEach((view, i) => view.show(pictures[i], colourScale, layout));
      fill(byId('balancing-legend'), ...colourScale.legend());
    }
  }
}
