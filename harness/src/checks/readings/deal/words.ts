import { at, listAt, stringAt } from '@seamline/protocols/json';
import { findAmounts, type WrittenAmount } from '@seamline/protocols/money/text';
import type { A2aCall } from '../a2a/calls.ts';

/** What an agent's reply says in words, and the state in which it leaves its task. */
export function replyOf({ results }: A2aCall): { text: string; state?: string } {
  const tasks = results.map(({ read }) => at(read, 'task') ?? at(read, 'statusUpdate'));
  const holders = results.flatMap(({ read }, index) => [
    at(read, 'message'),
    at(tasks[index], 'status', 'message'),
    listAt(tasks[index], 'artifacts').at(-1),
    at(read, 'artifactUpdate', 'artifact'),
  ]);
  const texts = holders.flatMap((holder) => listAt(holder, 'parts').flatMap((part) => stringAt(part, 'text') ?? []));
  const state = tasks.map((task) => stringAt(task, 'status', 'state')).findLast(Boolean);
  return { text: [...new Set(texts)].join('\n'), state };
}

/** The sentences that a tool returns beside its data. */
export function sentencesOf(output: unknown): string {
  const parts = listAt(output, 'content').flatMap((part) => stringAt(part, 'text') ?? []);
  const members = ['message', 'summary', 'text'].flatMap((member) => stringAt(output, member) ?? []);
  return [...parts.filter((text) => !/^\s*[[{]/.test(text)), ...members].join('\n');
}

/** The amounts in a text that are written as money. */
export function moneyIn(text: string, currency: string): WrittenAmount[] {
  return findAmounts(text, { currency }).filter(({ currencies }) => currencies.length > 0);
}

function sentencesIn(text: string): string[] {
  return text.split(/(?<=[.!?])(?<!inkl\.|zzgl\.|incl\.|excl\.)\s+|(?<=[。！？\n])/);
}

// These lists can only lead to a finding. What they do not match is untested, and never passed.
const TOTAL =
  /\btota+l|comes? to|charg|\bpa(y|id)|in all|altogether|gesamt|\bsumme|\bbetrag|zahlen|belast|montant|importe|合計|総額|請求|支払/i;
const INCLUDED = /\b(incl|inkl|compris).{0,40}?(?=\d|$)|(送料|税)込み?/gi;
const PART =
  /sub-?total|sous-total|\b(before|plus|excl\w*|without|more|less|over|above|sav\w+|off|each|per|items?|if|would|was|about|shipping|delivery|tax|fee|refund\w*|limit|zzgl|ohne|ab|je|versand\w*|hors|livraison|env[ií]o)\b|小計|送料|税抜/i;
const PLACED =
  /\b(order|purchase)\b.{0,40}\b(placed|confirmed|completed?|on its way|went through)\b|\bplaced (your |the )?order|order number is|bestellung.{0,40}(aufgegeben|bestätigt|eingegangen|abgeschlossen|unterwegs)|commande.{0,40}(passée|confirmée|validée)|pedido.{0,40}(realizado|confirmado)|注文.{0,20}(完了しました|確定しました|承りました)/i;
const DENIED =
  /n['’]t\b|\b(not|no|never|nothing|cannot|unable|fail\w*|declin\w*|once|until|before|after|when|if|will|be|nicht|kein\w*|sobald|wird|abgelehnt|pas|sera)\b|[?？]|ません/i;

/** The amounts that a text gives as what is to be paid: each is alone in a sentence that calls it so. */
export function totalsClaimed(text: string, currency: string): WrittenAmount[] {
  return sentencesIn(text).flatMap((sentence) => {
    const amounts = moneyIn(sentence, currency);
    return amounts.length === 1 && TOTAL.test(sentence) && !PART.test(sentence.replace(INCLUDED, '')) ? amounts : [];
  });
}

/** The sentence in which a text says that the order has been placed. */
export function orderClaimed(text: string): string | undefined {
  return sentencesIn(text).find((sentence) => PLACED.test(sentence) && !DENIED.test(sentence));
}
