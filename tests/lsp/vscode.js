// Usage: node tests/lsp/vscode.js [SCREENSHOT]
// Installs build/vertexlint.vsix in code-server, which is VS Code in a browser, and uses it through Chromium. It needs
// code-server and chromium on the PATH, as tests/platforms arranges.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { executable, folder, root } from '../support/command.js';

const workspace = join(folder({
  'game/lit.wgsl': '@vertex fn vs(@location(0) position: vec3f, @location(1) uv: vec2f) -> @builtin(position) vec4f {}\n',
  'game/lit.pipeline.json': `{
  // Comments are allowed.
  "module": "lit.wgsl",
  "buffers": [{
    "arrayStride": 18,
    "attributes": [
      { "shaderLocation": 0, "offset": 0, "format": "float32x3" },
      { "shaderLocation": 1, "offset": 12, "format": "float32x2" }
    ]
  }]
}
`,
}), 'game');
const settings = { 'vertexlint.path': executable, 'workbench.startupEditor': 'none', 'workbench.secondarySideBar.defaultVisibility': 'hidden', 'chat.disableAIFeatures': true, 'editor.minimap.enabled': false };
const data = folder({ 'User/settings.json': JSON.stringify(settings), 'config.yaml': 'auth: none\n' });
const own = ['--config', join(data, 'config.yaml'), '--user-data-dir', data, '--extensions-dir', join(data, 'extensions')];
execFileSync('code-server', [...own, '--install-extension', join(root, 'build/vertexlint.vsix')], { stdio: 'inherit' });
const quiet = ['--disable-telemetry', '--disable-update-check', '--disable-workspace-trust'];
const server = spawn('code-server', [...own, ...quiet, '--bind-addr', '127.0.0.1:0'], { detached: true, env: { ...process.env, EXTENSIONS_GALLERY: '{}' } });
process.on('exit', () => process.kill(-server.pid));
const address = await new Promise(found => server.stdout.on('data', text => /listening on (http\S+)/.test(text) && found(`${text}`.match(/listening on (http\S+)/)[1])));

const browser = await chromium.launch({ executablePath: execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim() });
const page = await browser.newPage({ viewport: { width: 1500, height: 520 } });
page.setDefaultTimeout(30000);
await page.goto(`${address}?folder=${workspace}`);

async function pick(text, entry) {
  await page.keyboard.press('F1');
  await page.locator('.quick-input-box input').fill(text);
  await page.locator('.quick-input-list .monaco-list-row', { hasText: entry }).first().waitFor();
  await page.keyboard.press('Enter');
}
const mapText = async () => {
  const image = page.frameLocator('iframe.webview').frameLocator('#active-frame').locator('img');
  return Buffer.from((await image.getAttribute('src')).split(',')[1], 'base64').toString();
};

await page.locator('.explorer-item', { hasText: 'lit.pipeline.json' }).dblclick();
await page.locator('.squiggly-error').first().waitFor();
await page.keyboard.press('Control+b');
await pick('>vertexlint: Show Byte Map', 'Show Byte Map');
assert.match(await mapText(), /18 bytes/);

await pick(':5:21', 'line 5');
await pick('>Show or Focus Hover', 'Show or Focus Hover');
await page.locator('.monaco-hover', { hasText: 'stride-alignment' }).waitFor();
if (process.argv[2]) await page.screenshot({ path: process.argv[2] });
await page.keyboard.press('Escape');

await page.keyboard.press('Control+.');
await page.locator('.action-widget .monaco-list-row.action', { hasText: '20' }).first().waitFor();
await page.keyboard.press('Enter');
await page.locator('.view-line', { hasText: /"arrayStride":\s20/ }).waitFor();
await page.locator('.squiggly-error').first().waitFor({ state: 'detached' });
for (let tries = 0; !/20 bytes/.test(await mapText()); tries++) {
  assert.ok(tries < 100, 'the byte map follows the edit');
  await page.waitForTimeout(100);
}

await pick(':8:12', 'line 8');
await pick('>Show or Focus Hover', 'Show or Focus Hover');
await page.locator('.monaco-hover', { hasText: 'bytes 12-19 of 20' }).waitFor();
await browser.close();
console.log('VS Code showed the diagnostic, the quick fix, the hover and the byte map');
process.exit(0);
