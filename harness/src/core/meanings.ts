/** `addToCart` and `Füge_hinzu` as `add to cart` and `fuge hinzu`. */
function plain(text: string): string {
  return text
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .toLowerCase()
    .normalize('NFD')
    .replace(/[\u0300-\u036f]/g, '')
    .normalize('NFC')
    .replace(/[^\p{L}\d]+/gu, ' ');
}

/** Each entry begins a word. One that ends in "." is a whole word, and one that begins with "*" may be inside a word. */
function stems(latin: string, others = ''): RegExp {
  const begun = latin.split(' ').map((stem) => `\\b${stem}`.replace('\\b*', '').replace(/\.$/, '\\b'));
  return new RegExp([...begun, ...others.split(' ').filter(Boolean)].join('|').replaceAll('_', ' ?'));
}

/** English, German, French, Spanish, Italian, Portuguese, Dutch, Swedish, Polish, Russian, Japanese, Chinese, Korean. */
const WORDS = {
  search: stems(
    'search find query *such finde cherch recherch trouv busc cerca ricerc pesquis procur zoek sok. hitta szuk wyszuk',
    'поиск найти искать 検索 搜索 搜尋 查找 검색',
  ),
  list: stems(
    'list browse catalog katalog menu products. items. produkte produits productos prodotti produtos sortiment inventory',
    'каталог список 一覧 列表 목록',
  ),
  add: stems(
    'add. adds. put. *hinzu leg. lege legt *legen ajout anad agreg aggiung adicion toevoeg voeg lagg dodaj',
    'добав 追加 入れ 添加 加入 담기 추가',
  ),
  cart: stems(
    'cart. basket bag. trolley *korb panier carrito cesta carrello carrinho sacola winkelwagen *mandje *korg koszyk',
    'корзин カート かご 购物车 購物車 장바구니',
  ),
  view: stems(
    'get. view show read list summar *zeig ansehen voir affich ver. mostr vedi visualiz toon bekijk visa. pokaz',
    'показ 表示 取得 查看 조회',
  ),
  undo: stems(
    'remov delet clear empty cancel refund return. update change reorder entfern losch leeren storn suppr retir vider annul elimin quitar vaciar rimuov svuot verwijder usun',
    'удал отмен 削除 取消 删除 移除 清空 삭제 취소',
  ),
  aside: stems(
    'wish favou?rit compar review coupon promo discount voucher newsletter subscri categor histor merkliste gutschein',
  ),
  begin: stems(
    'begin start proceed go_to open navigat initiat prepar preview quote zur. till. commenc demarr iniciar inizia avvia ir. naar przejdz',
    'начать 開始 进入 开始 시작',
  ),
  checkout: stems('check_out *kasse kassa caisse caja cassa afreken kasa. kasy.', 'оформ レジ 会計 结账 結帳 结算'),
  order: stems(
    'order purchas buy. pay. *bestell *kaufen *zahlen command achet payer pedido pedir compra pagar ordin acquist paga. bestel kop. betal zamow kup.',
    'заказ купить оплат 注文 購入 下单 订单 訂單 购买 支付 주문 결제',
  ),
  commit: stems(
    'place submit complet confirm finali finish charg abschlie *schick aufgeb bestatig valid passer realiz conferm conclu plaats bevestig slutfor potwierd',
    'подтверд 確定 提交 确认 確認 확정',
  ),
  set: stems(
    'set. enter fill save provide updat *setzen angeben eingeben defin saisir establec impost ustaw',
    'указ 設定 入力 设置 설정',
  ),
  delivery: stems(
    'deliver ship *liefer versand livraison envio entrega spedizion consegna bezorg leverans dostaw',
    'доставк 配送 收货 배송',
  ),
  status: stems('status track statut suivi estado stato', 'статус 状況 状态'),

  id: stems('id. sku. *nummer nr. number ref. reference code codigo codice slug handle', 'артикул 番号 编号 번호'),
  item: stems(
    'item product produkt produit prodott produto article artikel articul articol variant vara. towar',
    'товар 商品 상품',
  ),
  quantity: stems(
    'quantit qty count. units. amount. menge anzahl stuck cantidad quantidade aantal antal ilosc',
    'количеств 数量 個数 數量 수량',
  ),
  query: stems(
    'q. query search term keyword text. phrase *such *begriff recherch mot. busq consulta ricerca zoek ord. fraza',
    'запрос 検索 キーワード 关键 검색',
  ),
  name: stems(
    'name. title nom. nombre nome. naam namn nazwa titel titre titulo',
    'имя назван 名前 氏名 名称 姓名 이름',
  ),
  price: stems('price cost *preis prix precio prezzo preco *prijs *pris. cena', 'цена 価格 単価 价格 價格 가격'),
  total: stems(
    '*total sum. *summe *summa. gesamt montant importe totaal razem suma',
    'итого сумма 合計 小計 总计 總計 合计 합계',
  ),
  minor: stems('cents?. minor pence centimes centavos'),
  stock: stems('stock inventory availab *bestand lager verfugbar disponib voorraad', 'налич 在庫 库存 재고'),
  limit: stems(
    'only max limit adjust reduc left. remain warn capped removed entfernt nur. hochst begrenz seul solo. apenas slechts bara. endast kvar. tylko',
    'только максим 上限 残り のみ 仅 最多 최대',
  ),

  email: stems('e_mail mail. courriel correo e_post', 'почт メール 邮箱 이메일'),
  phone: stems('phone tel. tele[fp] mobile', 'телефон 電話 电话 전화'),
  first_name: stems('first_name given_name vorname prenom voornaam fornamn imie'),
  last_name: stems(
    'last_name family_name surname nachname apellido cognome sobrenome achternaam efternamn nazwisko',
    'фамилия',
  ),
  postal_code: stems(
    'post_code postal zip plz. postleitzahl cap. cep. postnummer pocztow pin_code',
    'индекс 郵便 邮编 우편',
  ),
  address_locality: stems(
    'city town locality ort. stadt ville ciudad citta cidade *plaats stad. miasto',
    'город 市区 城市 도시',
  ),
  address_region: stems('state. region provinc county bundesland estado', 'область 都道府県 省'),
  address_country: stems('country land. pays. pais. paese kraj.', 'страна 国 국가'),
  street_address: stems(
    'street *address *adress line_1 stra(ss|ß)e anschrift rue. direccion calle indirizzo endereco rua. adres straat gata ulica',
    'адрес 住所 地址 주소',
  ),
  payment: stems('card. payment cvc cvv iban *zahlung paiement pago. pagamento', 'оплат 支払 支付'),
};

export type Meaning = keyof typeof WORDS;

/** Whether a name or a sentence has a word with one of these meanings. */
export function says(text: PropertyKey | undefined, ...meanings: Meaning[]): boolean {
  const words = plain(String(text ?? ''));
  return meanings.some((meaning) => WORDS[meaning].test(words));
}
