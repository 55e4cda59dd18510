// The names on which an audit and the suite's probe agree.

/** In the channel's folder. Only an audit's slots have one. */
export const switchesFile = 'suite.json';
/** While this site is on, every server gives an empty 200. The suite's other sites follow it, clear of the app's. */
export const blankSite = 100_000_000;
/** How instrumented code makes an assertion fail. */
export const forceCall = '__waylay.suite.fail';
export const forcedMessage = 'waylay made this assertion fail.';
