import { readFileSync } from 'node:fs';
import { marked } from 'marked';
import { packagePath } from '../../../core/paths.ts';
import { GOALS } from './goals.ts';
import { CHECK_GOALS, CHECK_LESSON } from './own-check.ts';

export interface Lesson {
  /** The name of its file in `workshop/`. */
  id: string;
  title: string;
  html: string;
  language: string;
  starter: string;
  goals: string[];
}

/** A lesson begins with its title, and ends with the block of code from which its exercise starts. */
function readLesson(id: string, goals: readonly { text: string }[]): Lesson {
  const tokens = marked.lexer(readFileSync(packagePath(`workshop/${id}.md`), 'utf8').trim());
  const [heading, starter] = [tokens.shift(), tokens.pop()];
  if (heading?.type !== 'heading' || starter?.type !== 'code') throw new Error(`The lesson ${id} has no exercise.`);
  return {
    id,
    title: heading.text,
    html: marked.parser(tokens),
    language: starter.lang,
    starter: `${starter.text}\n`,
    goals: goals.map(({ text }) => text),
  };
}

export function lessons(): Lesson[] {
  return [...[...GOALS].map(([id, goals]) => readLesson(id, goals)), readLesson(CHECK_LESSON, CHECK_GOALS)];
}
