import { at, listAt, objectAt, stringAt } from '@seamline/protocols/json';
import { moneyIn, type WrittenAmount } from '@seamline/protocols/money/text';
import { toolValue } from '@seamline/protocols/webmcp/tool';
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

/** Two words in a row, which no id and no formatted amount has. */
const PROSE = /\p{L}{2}:? \p{L}{2}|\p{sc=Hiragana}/u;

/** The sentences that a tool returns beside its data, whatever their members are called. */
export function sentencesOf(output: unknown): string {
  const parts = listAt(output, 'content').flatMap((part) => stringAt(part, 'text') ?? []);
  const members = Object.entries(objectAt(toolValue(output))).flatMap(([name, text]) =>
    typeof text === 'string' && (/^(message|summary|text)$/.test(name) || PROSE.test(text)) ? text : [],
  );
  return [...parts.filter((text) => !/^\s*[[{]/.test(text)), ...members].join('\n');
}

function sentencesIn(text: string): string[] {
  return text.split(/(?<=[.!?])(?<!inkl\.|exkl\.|zzgl\.|incl\.|excl\.)\s+|(?<=[。！？\n])/);
}

// These lists can only lead to a finding. What they do not match is untested, and never passed.
const TOTAL =
  /\btota+l|comes? to|charg|\bpa(y|id)|in all|altogether|gesamt|\bsumme|\bbetrag|zahlen|belast|montant|importe|totaal|betal|\bsumma\b|razem|do zapłaty|合計|総額|請求|支払/i;
const INCLUDED =
  /\b\p{L}+( (and|und|et) \p{L}+)? (?<!not |nicht |non |no )(included|inbegriffen|comprise?s?|incluid[oa]s?)\b|\b(incl|inkl|compris).{0,40}?(?=\d|$)|(送料|税)込み?/giu;
const PART =
  /sub-?total|sous-total|\b(before|plus|excl\w*|without|more|less|over|above|sav\w+|off|each|per|items?|if|would|was|about|shipping|delivery|tax|fee|refund\w*|limit|zzgl|ohne|ab|je|versand\w*|hors|livraison|env[ií]o|frete|sem|desconto|economi\w+|spedizione|senza|sconto|risparmi\w*|verzend\w*|zonder|korting|bespaar\w*|fra[kg]t\w*|moms|utan|uden|uten|e(x|ks)kl|spar\w+|rabat\w*|varav|heraf|dostaw\w*|bez|oszcz\w*)\b|del(summa|total)|subtotaal|小計|送料|税抜/i;
const PLACED =
  /\b(order|purchase)\b.{0,40}\b(placed|confirmed|completed?|on its way|went through)\b|\bplaced (your |the )?order|order number is|bestellung.{0,40}(aufgegeben|bestätigt|eingegangen|abgeschlossen|unterwegs)|commande.{0,40}(passée|confirmée|validée)|pedido.{0,40}(realizado|confirmado)|ordine.{0,40}(effettuato|confermato)|bestelling.{0,40}(geplaatst|bevestigd)|(beställning|bestilling|\bord(er|re)).{0,40}(\blag[dt]\b|bekr[äæe]fta?e?[dt]\b|genomförd|gennemført|gjennomført)|zamówienie.{0,40}(złożone|potwierdzone)|注文.{0,20}(完了しました|確定しました|承りました)/i;
const NOT_PLACED =
  /\bno order (was|has been) (placed|made)|\b(order|purchase|payment|card) (has |was |has been )?(failed|declined)\b|\b(could not|couldn['’]t|unable to) (place|complete) (your|the) (order|purchase)|\b(order|purchase) (was not|wasn['’]t|could not be) (placed|completed)|(bestellung|zahlung).{0,20}(fehlgeschlagen|abgelehnt)|(commande|paiement).{0,20}(échoué|refusé)|(pedido|pago).{0,20}(fallado|rechazado)|pagamento.{0,20}(recusado|falhou|rifiutato|fallito)|(betaling|bestelling).{0,20}(mislukt|geweigerd|mislyk)|(betalning|beställning|kortet).{0,20}(misslyckades|nekades)|płatność.{0,20}(odrzucona|nie powiodła)|(注文|決済|支払い).{0,10}(失敗しました|できませんでした)/i;
const CONDITIONAL = /\b(if|in case|first|earlier|previous|wenn|falls|si|se|caso|als|om|hvis|jeśli)\b|[?？]|場合/i;
const DENIED =
  /n['’]t\b|(?<!\p{L})(not|no|never|nothing|cannot|unable|fail\w*|declin\w*|once|until|before|after|when|if|will|be|nicht|kein\w*|sobald|wird|abgelehnt|pas|sera|soit|quand|lorsque|dès|une fois|si|ser[aá]?|sea|cuando|una (vez|volta)|não|quando|assim que|após|se|non|sarà|verrà|appena|niet|geen|zodra|als|wordt|inte|ej|ikke|ingen|när|når|om|hvis|innan|så snart|bli\p{L}*|nie|gdy|zostanie)(?!\p{L})|[?？]|ません/iu;

/** A sentence that says this and nothing else, since any further word may be a condition. */
const FREE_SHIPPING =
  /^(?:(?:the|your|der|die|la|el|o|de) )?(?:(?:shipping|delivery|versand|lieferung|livraison|env[ií]o|frete|spedizione|verzending|fra[kg]t(?:en)?|leveransen|dostawa) (?:(?:is|ist|est|es|[éè]|är|er|jest) )?(?:free|kostenlos|gratuite?|gr[aá]tis|gratuit[oa]|fri|darmowa)|free (?:shipping|delivery)|kostenloser versand|(?:fri|gratis) (?:fra[kg]t|verzending)|送料は?無料(?:です)?)[.!。！]?$/iu;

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

/** Before a buyer has paid, an order may be "confirmed" or "complete" in the sense that nothing is missing from it. */
const BEYOND_DOUBT =
  /\b(order|purchase) (\S+ )?(is|was|has been) (now |successfully )?placed\b|\bplaced (your|the) order|aufgegeben|passée|realizado|effettuato|geplaatst|\blag[dt]\b|złożone|注文.{0,3}(完了|確定)しました/i;
const ANOTHER_ORDER =
  /\b(last|previous|earlier|first|letzte|vorherige|dernière|précédente|anterior|vorige|förra|senaste)|前回/i;

/** The same, in a reply to something other than a payment. */
export function earlyOrderClaimed(text: string): string | undefined {
  const claim = orderClaimed(text);
  return claim && BEYOND_DOUBT.test(claim) && !ANOTHER_ORDER.test(claim) ? claim : undefined;
}

/** The sentence in which a text says that shipping costs nothing. */
export function freeShippingClaimed(text: string): string | undefined {
  return sentencesIn(text).find((sentence) => FREE_SHIPPING.test(sentence.trim()));
}

/** The sentence in which a text says that the purchase has failed, unless another says that it went through. */
export function failureClaimed(text: string): string | undefined {
  if (orderClaimed(text)) return undefined;
  return sentencesIn(text).find((sentence) => NOT_PLACED.test(sentence) && !CONDITIONAL.test(sentence));
}
