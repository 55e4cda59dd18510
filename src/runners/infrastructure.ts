// Tells a failure of the machine from a failure of the app.

const signs =
  /\b(?:EADDRINUSE|ENOSPC|EMFILE|ENFILE|ENOMEM|EDQUOT)\b|no space left on device|address already in use|browserType\.(?:launch|connect)|Failed to launch the browser|ERR_INSUFFICIENT_RESOURCES|ERR_NETWORK_CHANGED/i;

export function isInfrastructure(message: string): boolean {
  return signs.test(message);
}

/** An app does not send itself these signals. The first line of `ending` holds the words of `describeExit`. */
export function wasEndedFromOutside(ending: string): boolean {
  return /^.* (?:was ended by SIG(?:KILL|TERM|HUP)|ended with status (?:137|143))\b/.test(ending);
}

export function isMissingBrowser(message: string): boolean {
  return /executable doesn't exist|distribution '.*' is not found|Host system is missing dependencies|Could not find Chrome/i.test(
    message,
  );
}
