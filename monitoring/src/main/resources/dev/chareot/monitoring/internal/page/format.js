'use strict';

/** Formats numbers as text. Anything that is not a finite number is shown as a dash. */
const Format = (() => {
  const DASH = '–';
  const whole = new Intl.NumberFormat('en-US', { maximumFractionDigits: 0 });
  const threeDigits = new Intl.NumberFormat('en-US', { maximumSignificantDigits: 3 });
  const sixDigits = new Intl.NumberFormat('en-US', { maximumSignificantDigits: 6 });

  const orDash = (format) => (value) => (Number.isFinite(value) ? format(value) : DASH);

  /** Takes units that are each a thousand times the one before. */
  function scaled(value, units) {
    let unit = 0;
    while (Math.abs(value) >= 999.5 && unit < units.length - 1) {
      value /= 1000;
      unit++;
    }
    return `${threeDigits.format(value)} ${units[unit]}`.trim();
  }

  function duration(seconds) {
    if (seconds < 100) {
      return `${seconds.toFixed(1)} s`;
    }
    const minutes = Math.floor(seconds / 60);
    return minutes < 60
      ? `${minutes} min ${Math.floor(seconds % 60)} s`
      : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
  }

  function plain(value) {
    const size = Math.abs(value);
    return size !== 0 && (size < 1e-4 || size >= 1e9) ? value.toExponential(3) : sixDigits.format(value);
  }

  const nanos = (value) => (value === 0 ? '0' : scaled(value, ['ns', 'µs', 'ms', 's']));

  return {
    count: orDash(whole.format),
    brief: orDash((value) => scaled(value, ['', 'k', 'M', 'G', 'T'])),
    bytes: orDash((value) => scaled(value, ['B', 'kB', 'MB', 'GB', 'TB'])),
    nanos: orDash(nanos),
    ms: orDash((value) => nanos(value * 1e6)),
    ratio: orDash((value) => value.toFixed(2)),
    percent: orDash((share) => `${Math.round(100 * share)}%`),
    plain: orDash(plain),
    duration: orDash(duration),
    some: (count, noun) => `${whole.format(count)} ${noun}${count === 1 ? '' : 's'}`,
  };
})();
