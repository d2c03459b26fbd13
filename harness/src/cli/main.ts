#!/usr/bin/env node
import { Console } from 'node:console';
import { guardStream } from '../report/text/ci-commands.ts';
import { reportFailure } from './failure.ts';
import { runProgram } from './program.ts';

// A cancelled job ends as Ctrl-C does. It may be told twice, by itself and with its group, and that is no second Ctrl-C.
process.once('SIGTERM', () => process.kill(process.pid, 'SIGINT')).on('SIGTERM', () => undefined);
guardStream(process.stdout);
guardStream(process.stderr);
// Standard output may carry JSON or MCP, and a team's check may print.
globalThis.console = new Console(process.stderr);
// A reader that has seen enough, as `head` does, is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

// Node's own way would show secrets, and its exit code would read as a finding.
process.on('uncaughtException', (error) => process.exit(reportFailure(error)));

await runProgram();
