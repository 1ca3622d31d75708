'use strict';

// The parts of a run's page that are only text and tables.

function showHeader(state, status, picture) {
  const { machine, ending } = state;
  document.title = `${state.name} · Chareot`;
  fill(byId('name'), state.name);
  showStatus(status);
  const planned = state.plannedSteps > 0 ? ` of ${Format.count(state.plannedSteps)}` : '';
  const step = state.step > 0 || planned ? `step ${Format.count(state.step)}${planned} · ` : '';
  fill(byId('progress'), step + Format.duration(state.seconds));
  fill(
    byId('facts'),
    fact('Machine', machine.name),
    fact('Processors', figureElement('processors', machine.processors, Format.count)),
    fact('Workers', figureElement('workers', state.workers, Format.count)),
    ...(state.jvms > 1 ? [fact('JVMs', figureElement('jvms', state.jvms, Format.count))] : []),
    fact('Chares', figureElement('chares', ending?.chares ?? picture?.chares, Format.count)),
    fact('Balancer', state.balancer || 'unnamed'),
    ...(state.checkpointStep === null ? [] : [fact('Checkpoint', `step ${Format.count(state.checkpointStep)}`)]),
  );
  showProvenance(state);
  showNotice('failure', ending?.failure ?? '');
  showNotice('warnings', state.warnings.map((warning) => `warning: ${warning}`).join('\n'));
}

function showStatus(status) {
  fill(byId('status'), status);
  byId('status').classList.toggle('bad', !['Running', 'Finished'].includes(status));
}

const clockSource = (state) => (state.simulated ? 'simulated' : 'measured');
const loadSource = (state) => (state.measuredLoad ? clockSource(state) : 'declared');

function showProvenance(state) {
  const measured = state.simulated
    ? 'messages and bytes. Times come from the simulator’s clock, and are not real.'
    : `on this host: times, ${state.measuredLoad ? 'loads, ' : ''}messages and bytes.`;
  fill(byId('measured'), measured + (state.measuredLoad ? '' : ' Loads are as the program declares them.'));
  const modelled = `for ${state.machine.name}: hops, link traffic and predicted time.`;
  fill(byId('modelled'), state.machine.name === 'local' ? 'nothing, since the run has no --machine.' : modelled);
  fill(byId('load-tag'), loadSource(state));
  document.querySelectorAll('.clock').forEach((tag) => fill(tag, clockSource(state)));
}

function showNotice(id, text) {
  byId(id).hidden = text === '';
  fill(byId(id), text);
}

function tile(key, { label, format, source }, value, ...note) {
  return element(
    'div.tile',
    element('div.label', label, sourceTag(source)),
    element('div.value', figureElement(key, value, format)),
    element('div.note', ...note),
  );
}

function showTiles(state) {
  fill(
    byId('tiles'),
    stepTimeTile(state),
    utilisationTile(state),
    phaseTile(state, 'imbalance', loadSource(state)),
    ...['hopBytes', 'maxLinkBytes', 'predictedStepMs'].map((key) => phaseTile(state, key, FIGURES[key].source)),
  );
}

/** The latest figure that is known, beside the first. */
function phaseTile(state, key, source) {
  const known = state.phases.filter((phase) => phase[key] !== null);
  const [first, last] = [known[0], known.at(-1)];
  let note = [last ? phaseName(last) : 'known when a phase ends'];
  if (key === 'predictedStepMs' && state.machine.name === 'local') {
    note = ['needs --machine'];
  } else if (last !== first) {
    note = [change(first[key], last[key]), ` · at first ${FIGURES[key].format(first[key])}`];
  }
  return tile(key, { ...FIGURES[key], source }, last?.[key], ...note);
}

function stepTimeTile(state) {
  const figure = { ...FIGURES.wallMsPerStep, source: clockSource(state) };
  if (state.step === 0) {
    return tile('wallMsPerStep', figure, NaN, state.ending ? 'the run took no steps' : 'no step has ended');
  }
  return state.ending?.wallMsPerStep
    ? tile('wallMsPerStep', figure, state.ending.wallMsPerStep, 'second half, with balancing')
    : tile('recentStepMs', figure, state.recentStepMs, 'lately, without balancing');
}

const total = (rows, figure) => rows.reduce((sum, row) => sum + figure(row), 0);

function utilisationTile(state) {
  const rows = state.workerRows;
  const figure = { label: 'Workers busy', format: Format.percent, source: clockSource(state) };
  return state.ending
    ? tile(
        'utilisation',
        figure,
        total(rows, (row) => row.busyMs) / total(rows, (row) => row.wallMs),
        'over the whole run',
      )
    : tile('utilisation', figure, total(rows, (row) => row.recentUtilisation) / rows.length, 'lately');
}

function showMethods({ methods }) {
  const all = total(methods, (row) => row.ms);
  const columns = [
    { label: 'Method', cell: (row) => row.method },
    { bar: (row) => row.ms / all },
    { label: 'Share', cell: (row) => Format.percent(row.ms / all) },
    { label: 'Time', key: 'ms', format: Format.ms },
    { label: 'Calls', key: 'calls', format: Format.brief },
    { label: 'Mean', cell: (row) => Format.ms(row.ms / row.calls) },
  ];
  fill(byId('methods'), methods.length > 0 ? table(columns, methods) : emptyNote('No chare has run.'));
}

function showWorkers({ workerRows }) {
  const traffic = (messages, bytes) =>
    [Format.brief(messages), `(${Format.bytes(bytes)})`].map((part) => part.replace(' ', '\u00a0')).join(' ');
  const columns = [
    { label: 'Worker', cell: (row) => String(row.worker) },
    { bar: (row) => row.busyMs / row.wallMs },
    { label: 'Busy', cell: (row) => Format.percent(row.busyMs / row.wallMs) },
    { label: 'Queue', key: 'queueDepth', format: Format.count },
    { label: 'Local messages', cell: (row) => traffic(row.localMessages, row.localBytes) },
    { label: 'From other workers', cell: (row) => traffic(row.otherMessages, row.otherBytes) },
  ];
  if (workerRows.some((row) => row.toOtherJvmsBytes > 0)) {
    columns.push({ label: 'To other JVMs', key: 'toOtherJvmsBytes', format: Format.bytes });
  }
  fill(byId('workers'), workerRows.length > 0 ? table(columns, workerRows) : emptyNote('No worker has reported.'));
}

function showPhases({ phases }) {
  const count = (phases.at(-1)?.number ?? -1) + 1;
  const thinned =
    count > phases.length ? ` Of ${Format.count(count)}, these are the latest and a spread of the rest.` : '';
  fill(byId('phases-note'), `Migrations and balancing time are what it took to enter a phase.${thinned}`);
  const steps = { label: 'Steps', cell: (phase) => stepRange(phase) + (phase.finished ? '' : ', so far') };
  const columns = [steps, ...Object.keys(FIGURES).map(figureColumn)];
  fill(byId('phases'), phases.length > 0 ? table(columns, phases) : emptyNote('No phase has been measured.'));
}
