import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Marked } from '../../src/features/studio/workshop/exercise.ts';
import type { Lesson } from '../../src/features/studio/workshop/lessons.ts';
import { StatusIcon } from '../ui/status.tsx';
import { runOwnCheck } from './own-check.ts';
import type { PanelProps } from './panel.ts';
import { type Act, useDocument } from './server.ts';

/** What the learner has typed and achieved, which a reload keeps. */
function useKept(key: string, first: string): [string, (text: string) => void] {
  const [text, setText] = useState(sessionStorage.getItem(key) ?? first);
  return [
    text,
    (next) => {
      sessionStorage.setItem(key, next);
      setText(next);
    },
  ];
}

async function attempt({ id, language }: Lesson, text: string, act: Act): Promise<Marked | undefined> {
  if (language === 'yaml') return act('exercise', { lesson: id, text });
  const calls = await act('sampleCalls', {});
  if (!calls) return undefined;
  const outcome = await runOwnCheck(text, calls);
  return 'error' in outcome ? { passed: false, goals: [], problem: outcome.error } : act('verdicts', outcome);
}

function Exercise({ lesson, act, onPass }: { lesson: Lesson; act: Act; onPass(): void }): JSX.Element {
  const [text, setText] = useKept(`answer ${lesson.id}`, lesson.starter);
  const [marked, setMarked] = useState<Marked>();
  const outcome = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (marked) outcome.current?.scrollIntoView({ block: 'nearest' });
  }, [marked]);
  async function verify(): Promise<void> {
    setMarked(undefined);
    const result = await attempt(lesson, text, act);
    setMarked(result);
    if (result?.passed) onPass();
  }
  return (
    <div class="stack">
      <textarea
        aria-label="Your answer"
        rows={Math.max(8, text.split('\n').length + 2)}
        wrap="off"
        spellcheck={false}
        autocapitalize="off"
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
      />
      <div class="row">
        <button type="button" class="button primary" onClick={verify}>
          Verify
        </button>
        <button type="button" class="button" onClick={() => setText(lesson.starter)}>
          Start over
        </button>
      </div>
      <div role="status" class="stack" ref={outcome}>
        <ul class="progress">
          {lesson.goals.map((goal, place) => (
            <li key={goal}>
              {marked?.goals.length ? (
                <StatusIcon status={marked.goals[place] ? 'passed' : 'failed'} />
              ) : (
                <span class="mark" />
              )}
              {goal}
            </li>
          ))}
        </ul>
        {marked?.problem && <p class="callout bad">{marked.problem}</p>}
        {marked?.passed && <p class="callout info">Done. Every goal is met.</p>}
      </div>
    </div>
  );
}

export function Lessons({ act }: PanelProps): JSX.Element {
  const lessons = useDocument<Lesson[]>('lessons') ?? [];
  const [open, setOpen] = useKept('lesson', '');
  const [done, setDone] = useKept('done', '');
  const lesson = lessons.find(({ id }) => id === open) ?? lessons[0];
  if (!lesson) return <p class="empty">Loading the lessons.</p>;
  return (
    <div class="stack">
      <nav class="row" aria-label="Lessons">
        {lessons.map(({ id, title }, place) => (
          <button
            key={id}
            type="button"
            class="button small"
            title={title}
            aria-label={`Lesson ${place + 1}: ${title}${done.includes(id) ? ', done' : ''}`}
            aria-pressed={id === lesson.id}
            onClick={() => setOpen(id)}
          >
            {place + 1}
            {done.includes(id) && <StatusIcon status="passed" />}
          </button>
        ))}
      </nav>
      <h2>{lesson.title}</h2>
      {/* Made from the package's own Markdown, and nothing else */}
      <div class="prose stack" dangerouslySetInnerHTML={{ __html: lesson.html }} />
      <Exercise key={lesson.id} lesson={lesson} act={act} onPass={() => setDone(`${done} ${lesson.id}`)} />
    </div>
  );
}
