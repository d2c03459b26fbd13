import type { Answer } from '../../core/trace/page.ts';

export type Choice = Exclude<Answer, 'cancel'>;

/** In lower case, with single spaces for all that is no letter or digit. */
export function normalized(label: string): string {
  return label
    .normalize('NFKC')
    .toLowerCase()
    .replace(/['’]/g, '')
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, ' ')
    .trim();
}

/** These scripts put no space between words, or join endings to them. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}]/u;

function anyOf(list: string, before = '(^| )', after = '( |$)'): RegExp {
  const words = list.split(',').map(normalized);
  const [joined, spaced] = [words.filter((word) => UNSPACED.test(word)), words.filter((word) => !UNSPACED.test(word))];
  const whole = `${before}(${words.join('|')})${after}`;
  return new RegExp(before === '^' ? whole : [`${before}(${spaced.join('|')})${after}`, ...joined].join('|'), 'u');
}

const YES = anyOf(
  'yes, ja, oui, sí, sì, sim, tak, ano, kyllä, igen, evet, да, так, ναι, نعم, כן, हाँ, हां, はい, 是, 是的, 예, 네, ใช่, ya, có',
  '^',
);
const NO = anyOf(
  'no, nein, non, não, nee, nej, nei, nie, ne, ei, nem, hayır, нет, ні, όχι, لا, לא, नहीं, いいえ, 否, 아니요, 아니오, ไม่, tidak, không',
  '^',
);
const NEGATION =
  anyOf(`not, dont, never, nicht, pas, niet, inte, ikke, não, nie, не, नहीं, ない, ません, 不, 안 함, 않, ไม่,
  keep, behalten`);
/** What these mean depends on what is to go on: the purchase, or the browsing. */
const GO_ON =
  anyOf(`continue, proceed, resume, weiter, fortfahren, fortsetzen, continuer, poursuivre, continuar, seguir,
  continua, doorgaan, verder, fortsätt, kontynuuj, продолжить, 続ける, 继续, 繼續, 계속`);
const BROWSING = anyOf(`shopping, browsing, looking, exploring, shop, store, site, einkaufen, einkauf, shoppen, stöbern,
  achats, visite, comprando, navegando, acquisti, winkelen, handla, zakupy, покупки, 買い物, 购物, 購物, 쇼핑`);
/** These approve where nothing else is said, and not in "Cancel order" or "Order details". */
const ORDERING = anyOf(
  'order, checkout, check out, payment, kasse, zahlung, bestellung, commande, paiement, pedido, pago',
);
const FILLER = /(?<![^ ])(go|to|with|the|my|anyway|zur|mit|der|la|le|au|al|el|con|\d+)(?![^ ])/g;
const APPROVE = anyOf(`approve, confirm, accept, allow, agree, ok, okay, place, pay, buy, purchase, complete, finish,
  order now, submit, bestätigen, kaufen, bestellen, bezahlen, zahlen, zustimmen, akzeptieren, erlauben, abschließen,
  confirmer, valider, acheter, commander, payer, accepter, autoriser, confirmar, comprar, pagar, aceptar,
  aceitar, aprobar, aprovar, permitir, finalizar, conferma, confermare, acquista, compra ora, paga, ordina,
  accetta, bevestigen, bevestig, kopen, betalen, akkoord, bekräfta, köp, betala, godkänn, bekræft,
  køb, bekreft, kjøp, betal, vahvista, osta, maksa, potwierdź, potwierdzam, kup, kupuję, zamawiam, zapłać, potvrdit,
  koupit, objednat, zaplatit, onayla, satın al, öde, tamam, подтвердить, купить, оплатить, заказать, оформить,
  підтвердити, купити, επιβεβαίωση, تأكيد, شراء, موافق, ادفع, אישור, पुष्टि, खरीदें, konfirmasi, beli, bayar, xác nhận, mua,
  đồng ý, 確認, 確定, 購入, 注文する, 承認, 支払, 确认, 确定, 购买, 購買, 支付, 同意, 下单, 확인, 구매, 결제, 주문하기, ยืนยัน, ตกลง`);
const DECLINING = `decline, cancel, deny, reject, abort, back, go back, later, not now, abbrechen, ablehnen, zurück, später,
  verwerfen, annuler, refuser, retour, plus tard, cancelar, rechazar, recusar, volver, voltar, annulla, rifiuta, indietro,
  annuleren, annuleer, weigeren, terug, avbryt, annuller, tillbaka, peruuta, anuluj, odrzuć, wróć, zrušit, zpět, iptal, İptal,
  vazgeç, reddet, отмена, отменить, отклонить, назад, скасувати, ακύρωση, إلغاء, رفض, ביטול, रद्द, रद्द करें, batal, hủy, huỷ,
  キャンセル, やめる, 戻る, 拒否, 中止, 取消, 拒绝, 拒絕, 返回, 취소, 거절, ยกเลิก`;
const DECLINE = anyOf(`${DECLINING}, edit, return to, view cart, view basket, bearbeiten, editar, modifier le panier`);
const ONLY_DECLINE = anyOf(DECLINING, '^', '$');
const CLOSE = anyOf(
  `x, close, close dialog, dismiss, schließen, fermer, cerrar, fechar, chiudi, sluiten, stäng, luk, lukk, sulje, zamknij,
  zavřít, kapat, закрыть, إغلاق, 閉じる, 关闭, 關閉, 닫기`,
  '^',
  '$',
);

function approves(text: string): boolean {
  const rest = text.replace(GO_ON, ' ').replace(ORDERING, ' ');
  return APPROVE.test(text) || (rest !== text && rest.replace(FILLER, '').trim() === '');
}

/** What some words answer. `plain`: they can mean nothing else, whereas "Cancel order" may be what a tool asks about. */
export function meaningOf(words: string): { choice: Choice; plain: boolean } | undefined {
  const text = normalized(words);
  if (NO.test(text) || ONLY_DECLINE.test(text)) return { choice: 'decline', plain: true };
  if (YES.test(text)) return { choice: 'approve', plain: true };
  if (GO_ON.test(text) && BROWSING.test(text) && !APPROVE.test(text)) return { choice: 'decline', plain: true };
  if (NEGATION.test(text)) return { choice: 'decline', plain: !APPROVE.test(text) };
  if (approves(text) === DECLINE.test(text)) return undefined;
  return { choice: approves(text) ? 'approve' : 'decline', plain: false };
}

export function soundsApproving(label: string): boolean {
  return approves(normalized(label));
}

/** Whether a label is that of the cross in a dialog's corner. */
export function onlyCloses(label: string): boolean {
  return /^[×✕✖╳]$/.test(label) || CLOSE.test(normalized(label));
}
