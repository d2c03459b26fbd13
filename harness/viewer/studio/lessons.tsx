import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Lesson } from '../../src/features/studio/workshop/lessons.ts';
import { StatusIcon } from '../ui/status.tsx';
import { Exercise, type Played, verify } from './exercise.tsx';
import type { PanelProps } from './panel.ts';
import { keep, kept, useProgress } from './progress.ts';
import { useDocument } from './server.ts';

export function Lessons({ view: { round } }: PanelProps): JSX.Element {
  const lessons = useDocument<Lesson[]>('lessons') ?? [];
  // A tab opens on the last lesson, and then goes its own way.
  const [open, setOpen] = useState(kept('lesson'));
  const [verifying, setVerifying] = useState<string[]>([]);
  const [played, setPlayed] = useState<Played>();
  useProgress();
  const lesson = lessons.find(({ id }) => id === open) ?? lessons[0];
  if (!lesson) return <p class="empty">Loading the lessons.</p>;

  function turnTo(id: string): void {
    setOpen(id);
    keep('lesson', id);
  }

  async function mark(one: Lesson, text: string): Promise<void> {
    setVerifying((ids) => [...ids, one.id]);
    await verify(one, text).finally(() => setVerifying((ids) => ids.filter((id) => id !== one.id)));
  }

  return (
    <div class="stack">
      <nav class="row" aria-label="Lessons">
        {lessons.map(({ id, title }, place) => (
          <button
            key={id}
            type="button"
            class="button small"
            title={title}
            aria-label={`Lesson ${place + 1}: ${title}${kept(`done ${id}`) ? ', done' : ''}`}
            aria-pressed={id === lesson.id}
            onClick={() => turnTo(id)}
          >
            {place + 1}
            {kept(`done ${id}`) && <StatusIcon status="passed" />}
          </button>
        ))}
      </nav>
      <h2>{lesson.title}</h2>
      {/* Made from the package's own Markdown, and nothing else */}
      <div class="prose stack" dangerouslySetInnerHTML={{ __html: lesson.html }} />
      <Exercise
        key={lesson.id}
        lesson={lesson}
        verifying={verifying.includes(lesson.id)}
        shown={played?.round === round && played.lesson === lesson.id ? played.text : undefined}
        onPlayed={setPlayed}
        onVerify={(text) => mark(lesson, text)}
      />
    </div>
  );
}
