import '../styles/index.css';
import './report.css';
import { type JSX, render } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { TopBar } from '../ui/top-bar.tsx';
import { duration } from '../ui/words.ts';
import { linkTo, Router, useNavigation } from './address.tsx';
import { overview } from './data.ts';
import { RunPage } from './run-page.tsx';
import { Summary } from './summary.tsx';
import { HEADLINE } from './verdict.tsx';

function App(): JSX.Element {
  const place = Number(useNavigation().address.run);
  const entry = overview.runs[place];
  const { browser, webmcp } = overview.environment;
  useLayoutEffect(() => {
    document.title = `${entry?.name ?? HEADLINE} · Seamline report`;
  }, [entry]);
  return (
    <>
      <TopBar title="Report">
        <span class="muted environment">
          {browser && `Chromium ${browser.split('.')[0]}, ${webmcp} WebMCP · `}
          {duration(overview.durationMs)}
        </span>
      </TopBar>
      {entry ? <RunPage key={place} {...{ place, entry }} /> : <Summary />}
    </>
  );
}

// A report of one run opens on that run, unless it says something that the run does not.
const { runs, problems, leftOpen, obstacle, audit } = overview;
const saysMore = obstacle || audit || leftOpen.length > 0 || problems.some(({ run }) => run === undefined);
if (runs.length === 1 && !saysMore && !location.hash) history.replaceState(null, '', linkTo({ run: 0 }));
render(
  <Router>
    <App />
  </Router>,
  document.getElementById('app') ?? document.body,
);
