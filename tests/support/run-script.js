// Usage: node tests/support/run-script.js SCRIPT
// Runs a script for CTest, and then names the tests in it that were skipped, in the form that skips.cmake looks for.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';

const script = process.argv[2];
if (existsSync(new URL('../node_modules', import.meta.url))) {
  const { status, stdout } = spawnSync(process.execPath, ['--test-reporter=tap', script], { stdio: ['ignore', 'pipe', 'inherit'], encoding: 'utf8', maxBuffer: 1 << 30 });
  console.log(stdout);
  process.exitCode = status ?? 1;
  // CTest lets a skip hide a failure, so a script that failed reports none.
  for (const [, title, reason] of status === 0 ? stdout.matchAll(/^ *(?:not )?ok \d+ - (.*) # (?:SKIP|TODO) ?(.*)$/gm) : []) {
    console.log(`Not run: ${script}: ${title}: ${reason || 'no reason was given'}`);
  }
} else {
  console.log(`Not run: ${script}: it needs the packages that "npm ci --prefix tests" installs`);
}
