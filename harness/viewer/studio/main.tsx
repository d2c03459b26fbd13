import '../styles/index.css';
import './studio.css';
import './editor.css';
import { type JSX, render } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Offer } from '../../src/features/studio/offer.ts';
import { type Tab, Tabs } from '../ui/tabs.tsx';
import { TopBar } from '../ui/top-bar.tsx';
import { dismissFailure, useAction } from './action.tsx';
import { Call } from './call.tsx';
import { Faults } from './faults.tsx';
import { Lessons } from './lessons.tsx';
import { Mystery } from './mystery.tsx';
import type { PanelProps } from './panel.ts';
import { Scenarios } from './scenarios.tsx';
import { useDocument, useView } from './server.ts';
import { Shop } from './shop.tsx';
import { Traffic } from './traffic.tsx';

const PANELS = { Scenario: Scenarios, Send: Call, Faults, Lessons, Mystery };
type PanelName = keyof typeof PANELS;
const NAMES = Object.keys(PANELS) as PanelName[];

const RESEATED = 'Your seat had expired, so you have a new testbed. Your answers and ticks are kept.';

function Desk(props: PanelProps): JSX.Element {
  const { view } = props;
  const named = NAMES.find((name) => location.hash === `#${name.toLowerCase()}`);
  const [current, setCurrent] = useState<PanelName>(
    named ?? (view.mystery ? 'Mystery' : view.urls ? 'Scenario' : 'Lessons'),
  );
  function turnTo(name: PanelName): void {
    setCurrent(name);
    history.replaceState(null, '', `#${name.toLowerCase()}`);
  }
  const tabs = NAMES.map(
    (id): Tab<PanelName> => ({ id, label: id, count: (id === 'Faults' && view.run.faults.length) || undefined }),
  );
  return (
    <main class="desk">
      <h1 class="sr-only">Seamline studio</h1>
      <div class="side">
        <section class="controls tabbed framed" aria-label="Controls">
          <Tabs<PanelName> label="Controls" tabs={tabs} current={current} onSelect={turnTo}>
            {/* Each stays mounted, so that what was typed in it is not lost. */}
            {Object.entries(PANELS).map(([name, Panel]) => (
              <div key={name} class="panel" hidden={name !== current}>
                <Panel {...props} />
              </div>
            ))}
          </Tabs>
        </section>
        {(current !== 'Lessons' || view.picture) && <Shop key={view.round} view={view} />}
      </div>
      <Traffic key={view.round} {...props} />
    </main>
  );
}

function Studio(): JSX.Element {
  const { view, trouble, reseated } = useView();
  const catalogue = useDocument<Offer>('catalogue');
  const { act, failure } = useAction();
  useEffect(dismissFailure, [trouble]);
  const ready = view && catalogue && { view, catalogue };
  const [tone, pulse] = trouble
    ? ['bad', 'Offline']
    : !ready
      ? ['warn', 'Connecting']
      : view.working
        ? ['warn', 'Working']
        : ['good', 'Live'];
  return (
    <>
      <TopBar title="Studio">
        <span role="status" class={`pulse ${tone}`}>
          {pulse}
        </span>
        <button type="button" class="button" onClick={() => act('reset', {})}>
          Reset
        </button>
      </TopBar>
      <div class="notices" role="status">
        {trouble ? <p class="callout bad">{trouble}</p> : reseated ? <p class="callout info">{RESEATED}</p> : failure}
      </div>
      {ready && <Desk {...ready} />}
    </>
  );
}

render(<Studio />, document.getElementById('app') ?? document.body);
