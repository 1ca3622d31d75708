'use strict';

/** A run's page. A report has its data inside it; the live page asks the server. */
class RunPage {
  static TICK_MS = 1000;

  /** The browser often shares the run's cores, so a page that is left alone redraws less often. */
  static ATTENTION_MS = 15000;
  static TICKS_AT_REST = 5;

  /** Numbers each render, so that one whose pictures arrive late does not overwrite a newer one. */
  renderCount = 0;

  constructor(embedded) {
    this.embedded = embedded;
    this.fetched = new Map();
    this.stepCharts = new StepCharts();
    this.programCharts = new ProgramCharts();
  }

  static async get(path) {
    const response = await fetch(path);
    return response.ok ? response.json() : undefined;
  }

  /** Polls the server until the run ends. A hidden tab sends no requests. */
  async follow() {
    const attend = () => (this.attendedAt = performance.now());
    ['pointermove', 'keydown', 'scroll', 'visibilitychange'].forEach((type) => document.addEventListener(type, attend));
    attend();
    for (let tick = 0; !this.state?.ending; tick++) {
      const attended = performance.now() - this.attendedAt < RunPage.ATTENTION_MS;
      if (!document.hidden && (attended || tick % RunPage.TICKS_AT_REST === 0)) {
        await this.poll();
      }
      await new Promise((wake) => setTimeout(wake, RunPage.TICK_MS));
    }
  }

  async poll() {
    let state;
    try {
      state = await RunPage.get('state');
    } catch {
      showStatus('Disconnected');
    }
    if (state) {
      await this.take(state);
    }
  }

  async take(state) {
    // Another run has taken over the port, or this one's processors have changed with its JVMs.
    if (
      this.state &&
      (state.seconds < this.state.seconds || state.machine.processors !== this.state.machine.processors)
    ) {
      location.reload();
      return;
    }
    state.phases.forEach((phase) => (phase.drawn = state.pictures.includes(phase.picture)));
    this.state = state;
    if (!this.machinePanel) {
      const geometry = new MachineGeometry(state.machine);
      this.machinePanel = new MachinePanel(geometry, () => this.show());
      this.balancingPanel = new BalancingPanel(geometry, () => this.show());
      Theme.onChange(() => this.show());
    }
    this.stepCharts.show(state);
    this.programCharts.show(state);
    showTiles(state);
    showMethods(state);
    showWorkers(state);
    showPhases(state);
    await this.show();
  }

  /** Shows the parts that need pictures. */
  async show() {
    const { state, machinePanel, balancingPanel } = this;
    const renderNumber = ++this.renderCount;
    const [picture, ...pair] = await this.pictures([machinePanel.wanted(state), ...balancingPanel.wanted(state)]);
    if (renderNumber === this.renderCount) {
      machinePanel.show(state, picture);
      balancingPanel.show(state, pair, machinePanel);
      showHeader(state, this.status(), picture);
    }
  }

  /** The phases' pictures, where there are any. Only those in use are kept. */
  pictures(phases) {
    const numbers = phases.map((phase) => (phase?.drawn ? phase.picture : undefined));
    if (this.embedded) {
      return numbers.map((number) => this.embedded.pictures[number]);
    }
    const fetchOnce = (number) => this.fetched.get(number) ?? RunPage.get(`pictures/${number}`).catch(() => undefined);
    const wanted = new Set(numbers.filter((number) => number !== undefined));
    this.fetched = new Map([...wanted].map((number) => [number, fetchOnce(number)]));
    return Promise.all(numbers.map((number) => this.fetched.get(number)));
  }

  status() {
    const { ending } = this.state;
    if (ending) {
      return ending.failure === null ? 'Finished' : 'Failed';
    }
    return this.embedded ? 'Interrupted' : 'Running';
  }
}

const embedded = JSON.parse(byId('data').textContent);
const page = new RunPage(embedded);
if (embedded) {
  page.take(embedded.state);
} else {
  page.follow();
}
