// How instrumented code calls the probe: by its bare name and under a guard, since a serialised function has no probe.

export const PROBE = '__waylay';
export const HAS_PROBE = `typeof ${PROBE}=="function"`;

/** Records a hit, and says whether the site's mutant is on. */
export const isOn = (site: number): string => `${HAS_PROBE}&&${PROBE}(${site})`;

/** Finds every `isOn`, and captures its site. */
export const anyIsOn = new RegExp(`${HAS_PROBE}&&${PROBE}\\((\\d+)\\)`, 'g');

/** Records that the site's mutant would have behaved differently here. Valid only where there is a probe. */
export const differs = (site: number): string => `${PROBE}.differs(${site})`;
