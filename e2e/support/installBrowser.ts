import { execSync } from 'node:child_process';
import { chromiumPath } from '../../tooling/browsers.js';

export default function installBrowser() {
  if (!chromiumPath) execSync('npx playwright install chromium', { stdio: 'inherit' });
}
