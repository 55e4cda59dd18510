// Stands on a twin's PATH in place of a client such as `psql`. It runs with the probe, which redirects the real one.
import childProcess = require('node:child_process');

const [program = '', ...args] = process.argv.slice(2);
process.exitCode = childProcess.spawnSync(program, args, { stdio: 'inherit' }).status ?? 1;
