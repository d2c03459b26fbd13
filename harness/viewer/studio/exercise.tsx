import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { messageOf } from '../../src/core/errors.ts';
import type { Lesson } from '../../src/features/studio/workshop/lessons.ts';
import type { Marked } from '../../src/features/studio/workshop/marked.ts';
import { StatusIcon } from '../ui/status.tsx';
import { dismissFailure, useAction } from './action.tsx';
import { Editor } from './editor.tsx';
import { runOwnCheck } from './own-check.ts';
import { keep, kept } from './progress.ts';
import { perform } from './server.ts';

async function marksOf({ id, language }: Lesson, text: string): Promise<Marked> {
  if (language === 'yaml') return perform('exercise', { lesson: id, text });
  return perform('verdicts', await runOwnCheck(text, await perform('specimens', {})));
}

/** Goes on when the learner turns to another lesson. */
export async function verify(lesson: Lesson, text: string): Promise<void> {
  dismissFailure();
  const marks = await marksOf(lesson, text).catch((error) => ({ passed: false, goals: [], problem: messageOf(error) }));
  keep(`marks ${lesson.id}`, { ...marks, text });
  if (marks.passed) keep(`done ${lesson.id}`, true);
}

export interface Played {
  lesson: string;
  text: string;
  round: number;
}

interface ExerciseProps {
  lesson: Lesson;
  verifying: boolean;
  /** The answer whose traffic the studio shows, if that is one to this lesson. */
  shown?: string;
  onPlayed(played: Played): void;
  onVerify(text: string): void;
}

export function Exercise({ lesson, verifying, shown, onPlayed, onVerify }: ExerciseProps): JSX.Element {
  const { id, starter, goals } = lesson;
  const { act, failure, reason } = useAction();
  const text = kept(`answer ${id}`) ?? starter;
  const last = kept(`marks ${id}`);
  const marks = last?.text === text && !verifying ? last : undefined;
  const [, line] = /^Line (\d+):/.exec(reason ?? marks?.problem ?? '') ?? [];
  const [discarded, setDiscarded] = useState<string>();

  function write(typed: string, undone?: string): void {
    dismissFailure();
    setDiscarded(undone);
    keep(`answer ${id}`, typed);
  }

  async function play(): Promise<void> {
    const round = await act('playLesson', { lesson: id, text });
    if (round !== undefined) onPlayed({ lesson: id, text, round });
  }

  function submit(): void {
    if (verifying) return;
    onVerify(text);
    // The traffic of an earlier answer would contradict the marks beside it.
    if (lesson.language === 'yaml' && shown !== undefined && shown !== text) void play();
  }

  const outcome = useRef<HTMLDivElement>(null);
  useEffect(() => (verifying ? () => outcome.current?.scrollIntoView({ block: 'nearest' }) : undefined), [verifying]);

  return (
    <div class="stack">
      <Editor text={text} wrongLine={Number(line)} onInput={write} />
      <div class="row">
        <button type="button" class="button primary" onClick={submit}>
          {verifying ? 'Verifying…' : 'Verify'}
        </button>
        <button type="button" class="button" onClick={play}>
          Play
        </button>
        <button
          type="button"
          class="button"
          onClick={() => (discarded ? write(discarded) : write(starter, text === starter ? undefined : text))}
        >
          {discarded ? 'Undo' : 'Start over'}
        </button>
      </div>
      {failure}
      <div role="status" class="stack outcome" ref={outcome}>
        {marks?.problem && !failure && <p class="callout bad failure">{marks.problem}</p>}
        {marks?.passed && <p class="callout info">Done. Every goal is met.</p>}
        <ul class="progress">
          {goals.map((goal, place) => {
            const met = marks?.goals[place] ?? null;
            return (
              <li key={goal}>
                {met === null ? <span class="mark" /> : <StatusIcon status={met ? 'passed' : 'failed'} />}
                {goal}
              </li>
            );
          })}
        </ul>
      </div>
    </div>
  );
}
