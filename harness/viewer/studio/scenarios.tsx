import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { Script } from '../../src/features/studio/view.ts';
import { StatusIcon } from '../ui/status.tsx';
import { useAction } from './action.tsx';
import type { PanelProps } from './panel.ts';

function folderOf(id: string): string {
  return id.split('/').slice(0, -1).join('/') || 'start here';
}

/** The purchase, unless the team's parties cannot or may not play it. */
function firstOf(scenarios: PanelProps['catalogue']['scenarios']): string {
  const playable = scenarios.filter(({ obstacle }) => !obstacle).map(({ id }) => id);
  return playable.includes('purchase') ? 'purchase' : (playable[0] ?? 'purchase');
}

function Progress({ script }: { script: Script }): JSX.Element {
  const due = script.over ? -1 : script.steps.findIndex(({ status }) => !status);
  return (
    <ol class="progress" aria-label={`Steps of ${script.name}`}>
      {script.steps.map(({ title, status }, place) => (
        <li key={place} aria-current={place === due ? 'step' : undefined}>
          {status ? (
            <StatusIcon status={status === 'passed' || status === 'untested' ? status : 'failed'} />
          ) : (
            <span class="mark">{place + 1}</span>
          )}
          <code>{title}</code>
        </li>
      ))}
    </ol>
  );
}

export function Scenarios({ view: { script }, catalogue: { scenarios } }: PanelProps): JSX.Element {
  const { act, failure } = useAction();
  const [picked, setPicked] = useState<{ id: string; over?: string }>();
  const running = scenarios.find(({ id }) => id === script?.id)?.id;
  // A choice holds until another scenario is started, from here or from elsewhere.
  const scenario = (picked?.over === running ? picked?.id : undefined) ?? running ?? picked?.id ?? firstOf(scenarios);
  const obstacle = scenarios.find(({ id }) => id === scenario)?.obstacle;
  const underWay = script?.id === scenario && !script.over;
  const play = (steps?: number): unknown => (underWay ? act('resume', { steps }) : act('start', { scenario, steps }));
  const options = useMemo(
    () =>
      [...new Set(scenarios.map(({ id }) => folderOf(id)))].map((folder) => (
        <optgroup key={folder} label={folder}>
          {scenarios
            .filter(({ id }) => folderOf(id) === folder)
            .map(({ id, name, obstacle: why }) => (
              <option key={id} value={id}>
                {why ? `${name} (cannot be played)` : name}
              </option>
            ))}
        </optgroup>
      )),
    [scenarios],
  );
  return (
    <div class="stack">
      <div class="picker">
        <select
          aria-label="Scenario to play"
          value={scenario}
          onChange={(event) => setPicked({ id: event.currentTarget.value, over: running })}
        >
          {options}
        </select>
        <button type="button" class="button" onClick={() => play(1)}>
          Step
        </button>
        <button type="button" class="button primary" onClick={() => play()}>
          {underWay ? 'Finish' : 'Run'}
        </button>
      </div>
      {failure ?? (obstacle && <p class="callout warn">This cannot be played. {obstacle}</p>)}
      {script?.id === scenario ? (
        <Progress script={script} />
      ) : (
        !obstacle && <p class="muted">Run plays the scenario on a fresh testbed. Step takes it one step at a time.</p>
      )}
    </div>
  );
}
