import { A2aError } from '@seamline/protocols/a2a/errors';
import type { Params } from '@seamline/protocols/a2a/method-schemas';
import { ANONYMOUS, type Caller } from './caller.ts';
import { shown, type Tasks } from './tasks.ts';

/** §3.1.4. Callers without a credential cannot be told apart, so they see only a context that they can name. */
export function listTasks(tasks: Tasks, params: Params<'ListTasks'>, caller: Caller): object {
  const { contextId, status, statusTimestampAfter: after, pageSize = 50, pageToken } = params;
  if (pageToken && !/^before-\d+$/.test(pageToken)) throw new A2aError('InvalidParams', 'pageToken: Unknown token.');
  const matching = tasks
    .ownedBy(caller)
    .filter(({ task }) => (contextId ? task.contextId === contextId : caller.id !== ANONYMOUS))
    .filter(({ task }) => !status || status === 'TASK_STATE_UNSPECIFIED' || task.status.state === status)
    .filter(({ task }) => !after || Date.parse(task.status.timestamp ?? '') >= Date.parse(after));
  const remaining = matching.filter(({ revision }) => !pageToken || revision < Number(pageToken.replace(/\D/g, '')));
  const page = remaining.slice(0, pageSize);
  return {
    tasks: page.map(({ task }) => ({
      ...shown(task, params.historyLength),
      artifacts: params.includeArtifacts ? task.artifacts : undefined,
    })),
    nextPageToken: remaining.length > page.length ? `before-${page.at(-1)?.revision}` : '',
    pageSize,
    totalSize: matching.length,
  };
}
