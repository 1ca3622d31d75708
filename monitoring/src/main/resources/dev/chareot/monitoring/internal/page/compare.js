'use strict';

/** Several mappings of one graph, side by side. */
class ComparisonPage {
  static QUALITIES = ['hopBytes', 'hopsPerByte', 'maxLinkBytes', 'predictedStepMs', 'imbalance'];
  static COSTS = ['migrations', 'balanceMs'];

  colour = 'links';
  layout = 'solid';

  constructor({ title, machine, chares, rows }) {
    this.machine = machine;
    this.rows = rows;
    this.mapped = rows.filter((row) => row.picture);
    this.geometry = new MachineGeometry(machine);
    document.title = `${title} · Chareot`;
    fill(byId('name'), title);
    fill(
      byId('facts'),
      fact('Machine', machine.name),
      fact('Processors', Format.count(machine.processors)),
      fact('Chares', Format.count(chares)),
    );
    fill(byId('modelled'), `for ${machine.name}: hops, link traffic and predicted time.`);
    this.showScores();
    const camera = new Camera();
    this.views = this.mapped.map((row) => this.addCard(row, camera));
    this.showViews();
    Theme.onChange(() => this.showViews());
  }

  showScores() {
    const keys = [...ComparisonPage.QUALITIES, ...ComparisonPage.COSTS];
    const known = keys.filter((key) => this.mapped.some((row) => row.figures[key] > 0));
    const columns = [{ label: 'Balancer', cell: (row) => row.name }, ...known.map((key) => this.column(key))];
    fill(byId('scores'), table(columns, this.rows));
    const noted = this.rows.filter((row) => row.note);
    fill(byId('notes'), ...noted.map((row) => element('p.hint', `${row.name}: ${row.note}.`)));
  }

  column(key) {
    const values = this.mapped.map((row) => row.figures[key]).filter(Number.isFinite);
    const [least, most] = [Math.min(...values), Math.max(...values)];
    const cell = (row) => {
      const value = row.figures[key];
      const best = row.picture && value === least && least < most && ComparisonPage.QUALITIES.includes(key);
      const bar = element('div');
      bar.style.width = `${(100 * (value ?? 0)) / most}%`;
      return element(
        best ? 'span.score.better' : 'span.score',
        best ? '★ ' : '',
        figureElement(key, value, FIGURES[key].format),
        bar,
      );
    };
    return { label: FIGURES[key].label, cell };
  }

  addCard({ name, figures, picture }, camera) {
    const host = element('div.view');
    const histogram = hopHistogram(
      [{ style: 'after', bytes: picture.bytesByHops }],
      this.mapped.map((row) => row.picture.bytesByHops),
    );
    const summary = `Hop-bytes ${Format.bytes(figures.hopBytes)} · imbalance ${Format.ratio(figures.imbalance)}`;
    byId('mappings').append(element('div.card', element('h2', name), element('p.hint', summary), host, histogram));
    return new MachineView(host, this.geometry, camera);
  }

  showViews() {
    const choose = (key) => (value) => {
      this[key] = value;
      this.showViews();
    };
    fillSwitch(byId('colour'), ColourScale.CHOICES, this.colour, choose('colour'));
    fillSwitch(byId('layout'), MachineView.LAYOUTS, this.layout, choose('layout'));
    byId('layout').hidden = !this.geometry.is3d;
    const pictures = this.mapped.map((row) => row.picture);
    const colourScale = new ColourScale(this.colour, this.machine, pictures);
    this.views.forEach((view, i) => view.show(pictures[i], colourScale, this.layout));
    fill(byId('machine-legend'), ...colourScale.legend());
  }
}

new ComparisonPage(JSON.parse(byId('data').textContent));
