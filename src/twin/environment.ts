// The variables that every process of a twin starts with.
import type { Config } from '../project/config-schema.js';
import type { Channel } from './channel.js';
import { withPlugAndPlay } from './plug-and-play.js';
import { withUnusableStores } from './remote-stores.js';
import { pathWithPackages } from './scripts.js';

export interface EnvironmentSetting {
  /** The user's repository. */
  readonly repository: string;
  /** Its copy. */
  readonly root: string;
  /** The project's folder in the copy. */
  readonly dir: string;
  /** The slot's own temp folder. */
  readonly temp: string;
  readonly channel: Channel;
  /** With the slot's values filled in. */
  readonly config: Config;
}

/** Git sets these for a hook. They would lead the twin's git to the user's repository. */
const ofGitHook = /^GIT_(?:DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|OBJECT_DIRECTORY|PREFIX)$/;

/** A variable of `extra` that is undefined is left out. */
export function environmentOf(
  { repository, root, dir, temp, channel, config }: EnvironmentSetting,
  extra: NodeJS.ProcessEnv,
): NodeJS.ProcessEnv {
  // Under `npx` or `npm run`, some variables lead into the user's own tree.
  const own = Object.entries(process.env)
    .filter(([name]) => !ofGitHook.test(name))
    .map(([name, value = '']) =>
      /^(npm_package_json|npm_config_local_prefix|INIT_CWD|PROJECT_CWD|NODE_PATH)$/.test(name)
        ? [name, value.replaceAll(repository, root)]
        : [name, value],
    );
  const env: NodeJS.ProcessEnv = {
    ...Object.fromEntries(own),
    PATH: pathWithPackages(dir),
    TMPDIR: temp,
    // For commands that forward it to a device.
    WAYLAY_PORT: new URL(channel.header.url).port,
    ...config.env,
    ...extra,
  };
  const options: string = env.NODE_OPTIONS ?? '';
  return {
    ...withUnusableStores(env, config.allowHosts),
    NODE_OPTIONS: withPlugAndPlay(
      options.includes(channel.dir) ? options : `${channel.nodeOption} ${options}`.trim(),
      dir,
    ),
  };
}
