// Readies a checkout for the build, which npm itself does in every kind of install but a global one.

import { execSync } from 'node:child_process';
import { existsSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';

if (!existsSync('node_modules/vite')) {
  const installed = join(execSync('npm root --global').toString().trim(), 'tangency');
  const here = realpathSync('.');
  // From a git URL, npm first links its temporary clone into place, and would then unpack into that doomed folder.
  const temporary = /[\\/]_cacache[\\/]tmp[\\/]git-clone/.test(here);
  if (temporary && existsSync(installed) && realpathSync(installed) === here) {
    unlinkSync(installed);
    mkdirSync(installed);
  }
  execSync('npm ci --no-global --prefix . --include=dev --ignore-scripts', { stdio: 'inherit' });
}
