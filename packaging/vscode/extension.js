"use strict";

const path = require("node:path");
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

const LANGUAGES = ["cuda-cpp", "cuda", "cpp", "c"];

const clients = [];
let lastRestart = Promise.resolve();

// The folder is undefined in a window that has none.
async function start(folder, outputChannel) {
  const settings = vscode.workspace.getConfiguration("cuda-lint", folder);
  const cwd = folder?.uri.fsPath;
  const command = settings.get("path");
  const pattern = cwd && path.join(cwd.replace(/[*?[\]{}]/g, "[$&]"), "**");
  const client = new LanguageClient(
    "cuda-lint",
    { command, args: ["--lsp", ...settings.get("arguments")], options: { cwd } },
    {
      documentSelector: LANGUAGES.map((language) => ({ scheme: "file", language, pattern })),
      workspaceFolder: folder,
      outputChannel,
    },
  );
  try {
    await client.start();
    clients.push(client);
  } catch (error) {
    vscode.window.showErrorMessage(
      `Cannot start '${command}': ${error.message ?? error}. ` +
        "Install cuda-lint, or check the settings cuda-lint.path and cuda-lint.arguments.",
    );
  }
}

function stop() {
  return Promise.allSettled(clients.splice(0).map((client) => client.stop()));
}

exports.activate = (context) => {
  const output = vscode.window.createOutputChannel("cuda-lint");
  // Each waits for the one before, or a folder could get two servers.
  const restart = () =>
    (lastRestart = lastRestart.then(async () => {
      await stop();
      const folders = vscode.workspace.workspaceFolders ?? [undefined];
      await Promise.all(folders.map((folder) => start(folder, output)));
    }));
  context.subscriptions.push(
    output,
    vscode.commands.registerCommand("cuda-lint.restart", restart),
    vscode.workspace.onDidChangeWorkspaceFolders(restart),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("cuda-lint")) restart();
    }),
  );
  return restart();
};

exports.deactivate = () => lastRestart.then(stop);
