import { type Choice, meaningOf, normalized, onlyCloses, soundsApproving } from './answer-words.ts';
import type { Button, Question } from './question.ts';

/** The labels that the config gives to the two answers. */
export type Labels = Partial<Record<Choice, readonly string[]>>;

function only<Item>(items: readonly Item[]): Item | undefined {
  return items.length === 1 ? items[0] : undefined;
}

/** By its last word: `confirm-no` declines, and `no-underline` does not. */
function choiceInMarkup(name: string): Choice | undefined {
  const words = normalized(name.replace(/([a-z])([A-Z])/g, '$1 $2')).split(' ');
  return meaningOf(words.findLast((word) => !/^(btn|button)$/.test(word)) ?? '')?.choice;
}

/** A label is what the buyer reads, so the markup counts only where the label says nothing. */
function choiceOf({ label, names, dismisses }: Button): Choice | undefined {
  const marked = new Set(names.flatMap((name) => choiceInMarkup(name) ?? []));
  return meaningOf(label)?.choice ?? only([...marked]) ?? (dismisses ? 'decline' : undefined);
}

function inDialog(buttons: readonly Button[]): Partial<Record<Choice, Button>> {
  const answers = buttons.filter(({ label }) => !onlyCloses(label));
  const giving = (choice?: Choice): Button[] => answers.filter((button) => choiceOf(button) === choice);
  const [approving, declining, unknown] = [giving('approve'), giving('decline'), giving(undefined)];
  const plain = declining.find(({ label }) => meaningOf(label)?.plain ?? true);
  const submit = only(answers.filter(({ submits }) => submits));
  // Of two answers, the one that is not "No" is "Yes". The reverse does not hold: both may buy.
  const remaining = answers.length === 2 && plain ? only(unknown) : undefined;
  const structural = approving.length === 0 ? (unknown.find((one) => one === submit) ?? remaining) : undefined;
  const approve = only(approving) ?? approving.find((one) => one === submit) ?? structural;
  const beside =
    answers.length === 2 && submit && approve === submit
      ? unknown.find((one) => one !== submit && !soundsApproving(one.label))
      : undefined;
  const worded = approve && only(declining);
  return { approve, decline: plain ?? worded ?? beside ?? buttons.find(({ label }) => onlyCloses(label)) };
}

/** Outside a dialog only a clear pair is a question: "Cancel order" beside "Buy again" is none. */
function inRow(buttons: readonly Button[]): Partial<Record<Choice, Button>> {
  const approve = only(buttons.filter(({ label }) => meaningOf(label)?.choice === 'approve'));
  const decline = buttons.find(({ label }) => meaningOf(label)?.choice === 'decline' && meaningOf(label)?.plain);
  return approve && decline ? { approve, decline } : {};
}

/** The button that gives an answer, unless that is in doubt. */
export function buttonFor(choice: Choice, { buttons, isDialog }: Question, labels: Labels = {}): Button | undefined {
  const named = (one: Choice): Button | undefined => {
    const texts = (labels[one] ?? []).map((text) => normalized(text) || text);
    const fitting = (fits: (label: string, text: string) => boolean): Button[] =>
      buttons.filter(({ label }) => texts.some((text) => fits(normalized(label) || label, text)));
    // A label may go on with an amount.
    const longer = fitting((label, text) => label.startsWith(`${text} `) && /\d/.test(label.slice(text.length)));
    return fitting((label, text) => label === text)[0] ?? only(longer);
  };
  const found = named(choice) ?? (isDialog ? inDialog(buttons) : inRow(buttons))[choice];
  return found === named(choice === 'approve' ? 'decline' : 'approve') ? undefined : found;
}
