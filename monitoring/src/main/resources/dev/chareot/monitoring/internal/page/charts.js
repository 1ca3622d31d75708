'use strict';

/** One line in a uPlot chart, with marks at balancing points. Drag to zoom; double-click to undo. */
class LineChart {
  static FONT = '11px system-ui, "Liberation Sans", sans-serif';
  static MARK_PIXELS = 4;

  /** Marks that are closer than this on average are drawn without lines, which would hide the data. */
  static LEAST_LINE_GAP_PIXELS = 14;

  /**
   * @param options `format` for y; `describeX` and `formatX`; `colour`; `floor`, where y's axis
   *     starts; `stepped`, if a value holds until the next; and `empty`, shown while there is no data
   */
  constructor(host, options) {
    this.options = options;
    this.marks = [];
    this.lastX = null;
    this.zoomed = false;
    this.tip = element('div.tip');
    this.tip.hidden = true;
    this.note = emptyNote(options.empty ?? '');
    this.plot = new uPlot(this.configuration(host), [[], []], host);
    host.append(this.tip, this.note);
    host.addEventListener('dblclick', () => (this.zoomed = false));
    new ResizeObserver(() => this.plot.setSize(LineChart.sizeOf(host))).observe(host);
    Theme.onChange(() => this.plot.redraw(false, true));
  }

  static sizeOf(host) {
    return { width: host.clientWidth, height: host.clientHeight };
  }

  configuration(host) {
    const { colour, floor, format, formatX, stepped, wholeX } = this.options;
    const line = {
      stroke: () => Theme.colour(colour),
      fill: floor === undefined ? undefined : () => `${Theme.colour(colour)}1c`,
      width: stepped ? 2 : 1.25,
      paths: stepped ? uPlot.paths.stepped({ align: 1 }) : undefined,
      points: { show: (plot) => plot.data[0].length === 1 },
    };
    const steps = [1, 10, 100, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8].flatMap((ten) => [ten, 2 * ten, 5 * ten]);
    const xAxis = { ...LineChart.axis(formatX), size: 22, space: 60, grid: { show: false } };
    return {
      ...LineChart.sizeOf(host),
      padding: [10, 14, 0, 0],
      legend: { show: false },
      cursor: { y: false },
      scales: { x: { time: false }, y: { range: (plot, least, most) => this.range(least, most) } },
      axes: [wholeX ? { ...xAxis, incrs: steps } : xAxis, { ...LineChart.axis(format), size: LineChart.fit }],
      series: [{}, line],
      hooks: {
        draw: [(plot) => this.drawMarks(plot)],
        setCursor: [(plot) => this.showTip(plot)],
        setSelect: [() => (this.zoomed = true)],
      },
    };
  }

  static axis(format) {
    return {
      font: LineChart.FONT,
      stroke: () => Theme.colour('muted'),
      grid: { stroke: () => Theme.colour('line'), width: 1 },
      ticks: { show: false },
      values: (plot, ticks) => ticks.map(format),
    };
  }

  /** The width of an axis with these labels. */
  static fit(plot, labels) {
    return 12 + 6.5 * Math.max(4, ...(labels ?? []).map((label) => label.length));
  }

  range(least, most) {
    const { floor } = this.options;
    if (least === null) {
      return [null, null];
    }
    if (floor === undefined) {
      return uPlot.rangeNum(least, most, 0.1, true);
    }
    return [floor, Math.max(floor + (most - floor) * 1.1, floor * 1.1) || 1];
  }

  /** Shows the points, and marks where some phases start. Charts that are given the same `span` of x line up. */
  show(xs, ys, marks = [], span = null) {
    this.marks = marks;
    this.note.hidden = xs.length > 0;
    this.plot.batch(() => {
      const { min, max } = this.plot.scales.x;
      this.plot.setData([xs, ys.map((y) => (Number.isFinite(y) ? y : null))]);
      if (this.zoomed) {
        this.plot.setScale('x', { min, max });
      } else if (span && xs.length > 0) {
        this.plot.setScale('x', span);
      }
    });
  }

  drawMarks({ ctx, bbox, valToPos }) {
    const size = LineChart.MARK_PIXELS * devicePixelRatio;
    const places = this.marks
      .map(({ step, migrations }) => ({ x: Math.round(valToPos(step, 'x', true)), moved: migrations > 0 }))
      .filter(({ x }) => x >= bbox.left && x <= bbox.left + bbox.width);
    const lined = places.length * LineChart.LEAST_LINE_GAP_PIXELS * devicePixelRatio < bbox.width;
    ctx.save();
    ctx.fillStyle = ctx.strokeStyle = Theme.colour('grey');
    ctx.lineWidth = devicePixelRatio;
    for (const { x, moved } of places) {
      const triangle = new Path2D(`M${x} ${bbox.top} l${-size} ${-1.75 * size} h${2 * size} z`);
      ctx.setLineDash([]);
      ctx.stroke(triangle);
      if (moved) {
        ctx.fill(triangle);
      }
      if (moved && lined) {
        ctx.setLineDash([size / 2, size]);
        ctx.stroke(new Path2D(`M${x} ${bbox.top} v${bbox.height}`));
      }
    }
    ctx.restore();
  }

  showTip(plot) {
    const [xs, ys] = plot.data;
    let at = plot.cursor.idx;
    this.tip.hidden = at === null || at === undefined;
    if (this.tip.hidden) {
      return;
    }
    let x = xs[at];
    if (this.options.stepped) {
      x = plot.posToVal(plot.cursor.left, 'x');
      at -= at > 0 && xs[at] > x ? 1 : 0;
    }
    this.tip.textContent = `${this.options.describeX(x)}: ${this.options.format(ys[at])}`;
  }
}

/** Step time, imbalance and hop-bytes by step. */
class StepCharts {
  constructor() {
    const chart = (id, options) =>
      new LineChart(byId(id), {
        wholeX: true,
        formatX: Format.brief,
        describeX: (step) => `step ${Format.count(step)}`,
        empty: 'No phase has been measured.',
        ...options,
      });
    this.time = chart('step-chart', {
      format: Format.ms,
      colour: 'blue',
      floor: 0,
      empty: 'No steps have been timed.',
    });
    this.byPhase = {
      imbalance: chart('imbalance-chart', { format: Format.ratio, colour: 'blue', floor: 1, stepped: true }),
      hopBytes: chart('hop-chart', { format: Format.bytes, colour: 'orange', floor: 0, stepped: true }),
    };
  }

  show({ phases, stepTimes, step }) {
    const marks = phases.filter((phase) => phase.number > 0);
    const last = phases.at(-1);
    const end = last ? last.step + Math.max(1, last.steps) : 0;
    const span = { min: phases[0]?.step ?? 0, max: Math.max(step, end, 1) };
    this.time.show(stepTimes.steps, stepTimes.ms, marks, span);
    const xs = last ? [...phases.map((phase) => phase.step), end] : [];
    for (const [key, chart] of Object.entries(this.byPhase)) {
      chart.show(xs, last ? [...phases, last].map((phase) => phase[key]) : [], marks, span);
    }
  }
}

/** A card for each of the program's own gauges and counters. */
class ProgramCharts {
  cards = new Map();

  show({ series }) {
    byId('program').hidden = series.length === 0;
    for (const one of series) {
      if (!this.cards.has(one.name)) {
        this.cards.set(one.name, ProgramCharts.newCard(one));
      }
      const { chart, latest } = this.cards.get(one.name);
      fill(latest, figureElement(one.name, one.values.at(-1), Format.plain));
      chart.show(one.seconds, one.values);
    }
  }

  static newCard({ name, description, counter }) {
    const host = element('div.chart');
    const latest = element('b');
    const title = element('div.title', element('h2', name), latest);
    byId('program').append(element('div.card', title, element('p.hint', description), host));
    const chart = new LineChart(host, {
      colour: 'blue',
      floor: counter ? 0 : undefined,
      format: Format.plain,
      formatX: (seconds) => `${Format.plain(seconds)} s`,
      describeX: Format.duration,
    });
    return { chart, latest };
  }
}
