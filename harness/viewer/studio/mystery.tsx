import type { JSX } from 'preact';
import { PARTIES } from '../../src/core/parties.ts';
import type { Solved } from '../../src/features/studio/mystery.ts';
import { MAIN_HANDOFFS } from '../../src/report/reporters/handoffs.ts';
import { PartyName, Route } from '../ui/badge.tsx';
import { StatusIcon } from '../ui/status.tsx';
import { useAction } from './action.tsx';
import type { PanelProps } from './panel.ts';

const SUSPECTS = PARTIES.filter((party) => party !== 'identity');

function Solution({ solved: { id, summary, answer, right } }: { solved: Solved }): JSX.Element {
  const [from, to] = answer.between;
  return (
    <div class="stack">
      <h2>
        {right.handoff && right.culprit ? 'Solved' : right.handoff || right.culprit ? 'Half right' : 'Not this time'}
      </h2>
      <ul class="progress">
        <li>
          <StatusIcon status={right.handoff ? 'passed' : 'failed'} /> The handoff was <Route from={from} to={to} />
        </li>
        <li>
          <StatusIcon status={right.culprit ? 'passed' : 'failed'} /> The culprit was{' '}
          <PartyName party={answer.culprit} />
        </li>
      </ul>
      <p>
        {summary}
        <br />
        <code class="muted">{id}</code>
      </p>
    </div>
  );
}

export function Mystery({ view: { mystery } }: PanelProps): JSX.Element {
  const { act, failure } = useAction();
  function accuse(event: JSX.TargetedSubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    const between = MAIN_HANDOFFS[Number(form.get('handoff'))];
    const culprit = SUSPECTS.find((party) => party === form.get('culprit'));
    if (between && culprit) void act('guess', { between, culprit });
  }
  if (mystery && !mystery.solved)
    return (
      <form class="stack" onSubmit={accuse}>
        <fieldset class="choices">
          <legend>At which handoff does the first wrong message pass?</legend>
          {MAIN_HANDOFFS.map(([one, other], place) => (
            <label key={`${one} ${other}`}>
              <input type="radio" name="handoff" value={place} required /> {one} ↔ {other}
            </label>
          ))}
        </fieldset>
        <fieldset class="choices">
          <legend>Who is the culprit?</legend>
          {SUSPECTS.map((party) => (
            <label key={party}>
              <input type="radio" name="culprit" value={party} required /> <PartyName party={party} />
            </label>
          ))}
        </fieldset>
        <div class="row">
          <button type="submit" class="button primary">
            Accuse
          </button>
          <span class="muted">You have one try. The Facts tab helps.</span>
        </div>
        {failure}
      </form>
    );
  return (
    <div class="stack">
      <div role="status">{mystery?.solved && <Solution solved={mystery.solved} />}</div>
      {!mystery && (
        <p>
          A purchase is played with one hidden fault. Read the traffic, and name the handoff and the culprit. Then you
          see what Seamline found.
        </p>
      )}
      <div class="row">
        <button type="button" class="button primary" onClick={() => act('mystery', {})}>
          {mystery ? 'Another mystery' : 'Start a mystery'}
        </button>
      </div>
      {failure}
    </div>
  );
}
