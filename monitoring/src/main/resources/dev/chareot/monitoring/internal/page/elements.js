'use strict';

// Functions that build elements. Text enters the page only as text nodes, so no name can become markup.

const byId = (id) => document.getElementById(id);

/** Makes an element. `tag` may carry classes, as in 'span.tag.measured'. */
function element(tag, ...children) {
  const [name, ...classes] = tag.split('.');
  const made = document.createElement(name);
  made.classList.add(...classes);
  made.append(...children);
  return made;
}

/** Replaces the children only if they differ, which keeps a selection, the focus and an open menu. */
function fill(parent, ...children) {
  const wanted = element('div', ...children);
  const same =
    wanted.childNodes.length === parent.childNodes.length &&
    [...wanted.childNodes].every((child, i) => child.isEqualNode(parent.childNodes[i]));
  if (!same) {
    parent.replaceChildren(...wanted.childNodes);
  }
}

const emptyNote = (text) => element('p.empty', text);

/** Says whether a figure is measured or modelled. */
const sourceTag = (source) =>
  element(`span.tag.${['measured', 'declared'].includes(source) ? 'measured' : 'modelled'}`, source);

const fact = (label, value) => element('span', `${label} `, element('b', value));

function button(label, onClick) {
  const made = element('button', label);
  made.type = 'button';
  made.addEventListener('click', onClick);
  return made;
}

/** Fills a group with a button for each [value, label], of which one is pressed. */
function fillSwitch(group, choices, chosen, onChoose) {
  const hadFocus = group.contains(document.activeElement);
  const buttons = choices.map(([value, label]) => {
    const choice = button(label, () => onChoose(value));
    choice.value = value;
    choice.setAttribute('aria-pressed', value === chosen);
    return choice;
  });
  fill(group, ...buttons);
  if (hadFocus) {
    group.querySelector('[aria-pressed=true]')?.focus();
  }
}

/** Fills a menu with an option for each [value, label], unless the reader has it open. */
function fillMenu(menu, choices, chosen) {
  menu.hidden = choices.length === 0;
  if (!(CSS.supports('selector(:open)') && menu.matches(':open'))) {
    fill(menu, ...choices.map(([value, label]) => new Option(label, value)));
    menu.value = chosen;
  }
}

/** A figure that is shown rounded, with the exact number in its tooltip and its `value`. */
function figureElement(key, value, format) {
  const shown = element('data', format(value));
  shown.dataset.key = key;
  if (Number.isFinite(value)) {
    shown.value = value;
    shown.title = value;
  }
  return shown;
}

/**
 * Makes a table. A column has a `label` and one of: a `key` into the row with its `format`; a `cell`
 * that makes its content from the row; or a `bar` that gives the row's share of a full bar.
 */
function table(columns, rows) {
  const head = columns.map((column) => element(column.bar ? 'th.meter' : 'th', column.label ?? ''));
  const body = rows.map((row) => element('tr', ...columns.map((column) => cell(column, row))));
  return element('table', element('thead', element('tr', ...head)), element('tbody', ...body));
}

function cell(column, row) {
  if (column.bar) {
    const bar = element('div');
    bar.style.width = `${(100 * (column.bar(row) || 0)).toFixed(1)}%`;
    return element('td.meter', bar);
  }
  return element('td', column.cell ? column.cell(row) : figureElement(column.key, row[column.key], column.format));
}

/**
 * The share of bytes that travel each number of hops.
 *
 * @param series each has `bytes` by hops, and a `style` for its columns
 * @param peers all the `bytes` that should share this histogram's scales
 */
function hopHistogram(series, peers = series.map((one) => one.bytes)) {
  const MOST_BINS = 12;
  const MOST_LABELS = 14;
  const LAST_ENTRY = 64; // The last entry also holds all longer routes.
  const length = Math.max(...peers.map((bytes) => bytes.length));
  if (length === 0) {
    return emptyNote('No messages pass between chares.');
  }
  // Traffic that stays on its node keeps a bin to itself.
  const width = Math.max(1, Math.ceil((length - 1) / (MOST_BINS - 1)));
  const binOf = (hops) => Math.ceil(hops / width);
  const bins = binOf(length - 1) + 1;

  function shares(bytes) {
    const total = bytes.reduce((sum, some) => sum + some, 0) || 1;
    const binned = new Array(bins).fill(0);
    bytes.forEach((some, hops) => (binned[binOf(hops)] += some / total));
    return binned;
  }

  function label(bin) {
    if (bin === binOf(LAST_ENTRY)) {
      return 'more';
    }
    return width === 1 || bin === 0 ? String(bin) : `≤${bin * width}`;
  }

  const tallest = Math.max(...peers.flatMap(shares));

  function column(one, bin) {
    const share = shares(one.bytes)[bin];
    const labelled =
      share >= 0.005 && (bins * series.length <= MOST_LABELS || share === Math.max(...shares(one.bytes)));
    const made = element(`div.column.${one.style}`, element('span', labelled ? Format.count(100 * share) : ''));
    made.style.height = `${(100 * share) / tallest}%`;
    made.title = `${(100 * share).toFixed(1)}% of the bytes`;
    return made;
  }

  const bin = (_, at) => element('div.bin', ...series.map((one) => column(one, at)), element('span', label(at)));
  return element('div.histogram', ...Array.from({ length: bins }, bin));
}
