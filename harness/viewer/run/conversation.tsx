import { Fragment, type JSX } from 'preact';
import type { Turn } from '../../src/core/trace/trace.ts';
import type { Assessment } from '../../src/report/model/rates.ts';

const SPEAKERS: Record<Turn['kind'], string> = {
  task: "The buyer's task",
  question: 'The assistant asks',
  answer: 'The buyer answers',
  'hand-over': 'The buyer is sent to',
  end: 'The assistant says',
};

/** What passed between the buyer and an assistant under `eval`, and what its command printed. */
export function Conversation({ assessment: { turns, stdout, stderr } }: { assessment: Assessment }): JSX.Element {
  const printed = Object.entries({ 'Standard output': stdout, 'Standard error': stderr });
  return (
    <dl class="card pairs conversation">
      {turns.map(({ kind, text }, place) => (
        <Fragment key={place}>
          <dt>{SPEAKERS[kind]}</dt>
          <dd>{text}</dd>
        </Fragment>
      ))}
      {printed.map(([name, text]) => (
        <Fragment key={name}>
          <dt>{name}</dt>
          <dd>{text.trim() ? <pre class="code">{text.trimEnd()}</pre> : <span class="muted">Nothing</span>}</dd>
        </Fragment>
      ))}
    </dl>
  );
}
