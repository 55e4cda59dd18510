// The variables that a test script is given, and those that it hands on to a runner.

/** The shell's own, waylay's own, and those of coverage tools, which add nothing to a trial. */
const notHandedOn = /^(?:_|PWD|OLDPWD|SHLVL|WAYLAY_\w+|NODE_V8_COVERAGE|NYC_\w+|NODE_PRELOAD_\w+)$/;
const nycPreload = /--require \S*node-preload\S*/;

/** Keeps tools from taking a result from a cache, from sharing one, and from using a daemon of the user's. */
export function quietTools(pm2Home: string): NodeJS.ProcessEnv {
  return {
    npm_config_update_notifier: 'false',
    TURBO_FORCE: 'true',
    TURBO_REMOTE_CACHE_READ_ONLY: 'true',
    TURBO_DAEMON: 'false',
    NX_SKIP_NX_CACHE: 'true',
    NX_DAEMON: 'false',
    NX_NO_CLOUD: 'true',
    PM2_HOME: pm2Home,
  };
}

/** A variable that the script has removed is undefined here, unless the config sets it for every command. */
export function changedVariables(
  given: NodeJS.ProcessEnv,
  atCall: NodeJS.ProcessEnv,
  configured: Readonly<Record<string, string>>,
): NodeJS.ProcessEnv {
  const env: NodeJS.ProcessEnv = { ...atCall, NODE_OPTIONS: atCall.NODE_OPTIONS?.replace(nycPreload, '') };
  const names = Object.keys({ ...given, ...env }).filter(
    (name) => env[name] !== given[name] && !notHandedOn.test(name) && (name in env || !(name in configured)),
  );
  return Object.fromEntries(names.map((name) => [name, env[name]]));
}
