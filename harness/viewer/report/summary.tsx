import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { PartyName } from '../ui/badge.tsx';
import { Link, useNavigation } from './address.tsx';
import { Audit } from './audit.tsx';
import { ByHandoff, ByProtocol } from './breakdown.tsx';
import { Browse } from './browse.tsx';
import { Cases } from './cases.tsx';
import { Causes } from './causes.tsx';
import { overview } from './data.ts';
import { Gaps } from './gaps.tsx';
import { Paged } from './paged.tsx';
import { Verdict } from './verdict.tsx';

/** What stands in the way of a pass or has to be tidied up, apart from the findings. */
function Problems(): JSX.Element {
  const { problems, leftOpen, runs } = overview;
  const cutShort = runs.some(
    ({ status, findings }) => status === 'failed' && findings[0] && findings.every((one) => one.status === 'accepted'),
  );
  return (
    <>
      {cutShort && (
        <p class="callout">
          The baseline accepts findings, and never a step that fails. Mend the cause, or state it under the scenario's{' '}
          <code>findings</code>.
        </p>
      )}
      <Paged
        items={problems}
        size={4}
        noun="problem"
        name="problems"
        idOf={(one) => `problem-${problems.indexOf(one)}`}
      >
        {({ message, run }, id) => (
          <p id={id} class="callout bad">
            {run !== undefined && (
              <>
                <Link to={{ run }} from={id}>
                  {runs[run]?.name}
                </Link>
                {': '}
              </>
            )}
            {message}
          </p>
        )}
      </Paged>
      {leftOpen.map((line) => (
        <p key={line} class="callout warn">
          {line}
        </p>
      ))}
    </>
  );
}

function Found(): JSX.Element | null {
  const { found = [] } = overview;
  if (found.length === 0) return null;
  return (
    <section class="stack">
      <h2>What was found</h2>
      <ul class="list found">
        {found.map(({ party, url, summary }) => (
          <li key={party} class="entry">
            <PartyName party={party} /> <span>{url}</span> <span class="aside">{summary}</span>
          </li>
        ))}
      </ul>
    </section>
  );
}

export function Summary(): JSX.Element {
  const { address, visit } = useNavigation();
  useLayoutEffect(() => {
    const element = document.getElementById(address.at ?? 'top');
    if (!element) return scrollTo(0, 0);
    element.scrollIntoView();
    // The keyboard goes on from where the eye does.
    (element.matches('a') ? element : element.querySelector<HTMLElement>('a, [aria-selected=true]'))?.focus({
      preventScroll: true,
    });
  }, [visit]);
  return (
    <main class="stack summary">
      <Verdict />
      {overview.obstacle && <p class="callout bad obstacle">{overview.obstacle}</p>}
      <Cases />
      <Problems />
      <Causes />
      <Gaps />
      {overview.audit && <Audit {...overview.audit} />}
      <Causes accepted />
      <Found />
      <div class="breakdown">
        {overview.checks.length > 0 && <ByProtocol />}
        <ByHandoff />
      </div>
      <Browse />
    </main>
  );
}
