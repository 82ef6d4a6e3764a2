// Starts `vertexlint lsp`, and shows the byte map that the server draws. All the knowledge is in the server.
const { execFile } = require('node:child_process');
const { promisify } = require('node:util');
const vscode = require('vscode');
const { LanguageClient } = require('vscode-languageclient/node');

const languages = ['json', 'jsonc', 'wgsl', 'c', 'cpp', 'rust', 'javascript', 'javascriptreact', 'typescript', 'typescriptreact'];

/** @type {LanguageClient | undefined} */
let client;
/** @type {vscode.WebviewPanel | undefined} */
let panel;
/** Counts the requests for a map, so that a slow answer does not replace a later one. */
let mapRequests = 0;

/** @type {(command: string) => Promise<void>} */
async function sayCommandIsMissing(command) {
  const message = `vertexlint could not run "${command}". Put the vertexlint command on the PATH, or set vertexlint.path to it.`;
  if (await vscode.window.showErrorMessage(message, 'Open Settings')) vscode.commands.executeCommand('workbench.action.openSettings', 'vertexlint.path');
}

/** @returns {Promise<void>} */
async function restart() {
  await client?.dispose();
  client = undefined;
  const settings = vscode.workspace.getConfiguration('vertexlint');
  const command = settings.get('path', 'vertexlint');
  const options = { cwd: vscode.workspace.workspaceFolders?.[0].uri.fsPath };
  try {
    await promisify(execFile)(command, ['--version'], options);
  } catch {
    return void sayCommandIsMissing(command);
  }
  const documentSelector = languages.flatMap(language => ['file', 'untitled'].map(scheme => ({ language, scheme })));
  client = new LanguageClient('vertexlint', 'vertexlint', { command, args: ['lsp', ...settings.get('arguments', [])], options }, { documentSelector });
  await client.start();
}

/**
 * As an image, the SVG can run and load nothing, whatever names are in it.
 * @type {(svg: string | undefined) => string}
 */
function pageFor(svg) {
  const body = svg ? `<img alt="The byte map" src="data:image/svg+xml;base64,${Buffer.from(svg).toString('base64')}">` : '<p>Put the cursor in a layout or a WGSL struct.</p>';
  return `<!DOCTYPE html><meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:">${body}`;
}

/**
 * The last map stays while the cursor is on nothing that has one, as it is halfway through an edit.
 * @type {(editor: vscode.TextEditor | undefined) => Promise<void>}
 */
async function showMapFor(editor) {
  if (!panel || !editor || !client?.isRunning()) return;
  const request = ++mapRequests;
  const place = client.code2ProtocolConverter.asTextDocumentPositionParams(editor.document, editor.selection.active);
  /** @type {{svg: string} | null} */
  const map = await client.sendRequest('vertexlint/byteMap', place);
  if (map && panel && request === mapRequests) panel.webview.html = pageFor(map.svg);
}

/** @returns {Promise<void>} */
function showByteMap() {
  const editor = vscode.window.activeTextEditor;
  if (!panel) {
    panel = vscode.window.createWebviewPanel('vertexlint.byteMap', 'Byte Map', { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true });
    panel.webview.html = pageFor(undefined);
    panel.onDidDispose(() => (panel = undefined));
  }
  panel.reveal(undefined, true);
  return showMapFor(editor);
}

/** @type {(context: vscode.ExtensionContext) => Promise<void>} */
exports.activate = context => {
  const followCursor = () => showMapFor(vscode.window.activeTextEditor);
  context.subscriptions.push(
    vscode.commands.registerCommand('vertexlint.showByteMap', showByteMap),
    vscode.window.onDidChangeActiveTextEditor(followCursor),
    vscode.window.onDidChangeTextEditorSelection(followCursor),
    vscode.workspace.onDidChangeTextDocument(followCursor),
    vscode.workspace.onDidChangeConfiguration(event => event.affectsConfiguration('vertexlint') && restart()),
  );
  return restart();
};

/** @type {() => Promise<void> | undefined} */
exports.deactivate = () => client?.dispose();
