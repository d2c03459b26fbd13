import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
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
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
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
