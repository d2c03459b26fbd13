import '../styles/index.css';
import './report.css';
import { type JSX, render } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { TopBar } from '../ui/top-bar.tsx';
import { duration } from '../ui/words.ts';
import { linkTo, useAddress } from './address.ts';
import { overview } from './data.ts';
import { RunPage } from './run-page.tsx';
import { Summary } from './summary.tsx';

function App(): JSX.Element {
  const [address, replace] = useAddress();
  const place = Number(address.run);
  const entry = overview.runs[place];
  const { browser, webmcp } = overview.environment;
  useLayoutEffect(() => {
    document.title = `${entry?.name ?? (overview.ok ? 'Passed' : 'Failed')} · Seamline report`;
    scrollTo(0, 0);
  }, [entry]);
  return (
    <>
      <TopBar title="Report">
        <span class="muted environment">
          {browser && `Chromium ${browser.split('.')[0]}, ${webmcp} WebMCP · `}
          {duration(overview.durationMs)}
        </span>
      </TopBar>
      {entry ? <RunPage key={place} {...{ place, entry, address, replace }} /> : <Summary {...{ address, replace }} />}
    </>
  );
}

// A report of one run opens on that run.
if (overview.runs.length === 1 && overview.problems.length === 0 && !location.hash)
  history.replaceState(null, '', linkTo({ run: 0 }));
render(<App />, document.getElementById('app') ?? document.body);
