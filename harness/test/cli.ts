import { execFile, spawn } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { format } from 'node:util';
import { onTestFinished, vi } from 'vitest';
import { packagePath } from '../src/core/paths.ts';
import { forgetSecrets } from '../src/report/secrets/secret.ts';
import { guardStream } from '../src/report/text/ci-commands.ts';

export const CLI = packagePath('harness/dist/cli.js');

/** A folder outside the project with these files in it, removed after the test. */
export function folderWith(files: Record<string, string | Uint8Array> = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'seamline-'));
  // A command that was told to end may still be writing its report.
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/** Runs the built command in a process of its own, as a user would. */
export function spawned(args: string[], cwd = folderWith(), env = {}) {
  return new Promise<{ code: number; stdout: string; stderr: string }>((resolve) => {
    const options = { cwd, env: { ...process.env, ...env }, maxBuffer: 2 ** 28 };
    execFile(process.execPath, [CLI, ...args], options, (error, stdout, stderr) =>
      resolve({ code: Number(error?.code ?? 0), stdout, stderr }),
    );
  });
}

/** Starts the built command, for a test that talks to it while it runs. `output()` is what it has printed so far. */
export function launched(args: string[], cwd = folderWith(), env = {}) {
  const child = spawn(process.execPath, [CLI, ...args], { cwd, env: { ...process.env, ...env } });
  onTestFinished(() => void child.kill());
  let output = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.on('data', (chunk) => {
      output += chunk;
    });
  }
  return Object.assign(child, { output: () => output });
}

/** The JSON report that a command has left in its working folder. */
export function reportIn(folder: string, out = 'seamline-report') {
  return JSON.parse(readFileSync(join(folder, out, 'report.json'), 'utf8'));
}

let running = false;

/**
 * Runs a command in this process, which saves starting and warming up another. A process has one working folder and one
 * output, so a second command at the same time is spawned.
 */
export async function seamline(args: string[], cwd = folderWith(), env = {}) {
  if (running) return spawned(args, cwd, env);
  running = true;
  const { argv } = process;
  const before = { ...process.env };
  const home = process.cwd();
  const printed = { stdout: '', stderr: '' };
  const spies = Object.entries({ stdout: 'log', stderr: 'error' }).flatMap(([name, method]) => {
    const stream = {
      write(chunk) {
        printed[name] += chunk;
        return true;
      },
    };
    guardStream(stream);
    return [
      vi.spyOn(process[name], 'write').mockImplementation(stream.write),
      vi.spyOn(console, method).mockImplementation((...parts) => stream.write(`${format(...parts)}\n`)),
    ];
  });
  try {
    const { runProgram } = await import('../src/cli/program.ts');
    process.argv = [process.execPath, CLI, ...args];
    process.chdir(cwd);
    for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
    forgetSecrets();
    await runProgram();
    return { code: Number(process.exitCode), ...printed };
  } finally {
    for (const spy of spies) spy.mockRestore();
    Object.assign(process, { argv, exitCode: undefined });
    process.chdir(home);
    for (const name of Object.keys(env)) vi.stubEnv(name, before[name]);
    forgetSecrets();
    running = false;
  }
}
