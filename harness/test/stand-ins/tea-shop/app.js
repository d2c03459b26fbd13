const $ = (selector) => document.querySelector(selector);

async function api(path, body) {
  const response = await fetch(`/api/${path}`, body && { method: 'POST', body: JSON.stringify(body) });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

function show(text, route) {
  $('main').textContent = text;
  if (route) history.pushState(null, '', route);
  return text;
}

/** Shows an overlay until one of its buttons is pressed, and gives that button's value. */
function ask(overlay, signal) {
  overlay.hidden = false;
  return new Promise((resolve) => {
    overlay.onclick = ({ target }) => target.matches('button') && resolve(target.value);
    signal?.addEventListener('abort', () => resolve(''));
  }).finally(() => {
    overlay.hidden = true;
  });
}

function contents({ rows, sum, offer }) {
  const amounts = `Zwischensumme: ${sum}${offer ? `, Aktionspreis: ${offer}` : ''}`;
  return rows.length ? `${rows.join('; ')}. ${amounts} inkl. MwSt., zzgl. Versand.` : 'Er ist leer.';
}

async function find({ suchbegriff = '' }) {
  const found = await api(`suche?${new URLSearchParams({ q: suchbegriff })}`);
  const rows = found.map(
    ({ id, title, price, stock }) => `${title} (Art.-Nr. ${id}) für ${price}, ${stock ? 'lieferbar' : 'ausverkauft'}`,
  );
  return show(rows.length ? `Wir haben ${rows.length} Treffer: ${rows.join('; ')}.` : 'Dazu haben wir leider nichts.');
}

async function add({ artikelnummer: id, stückzahl: quantity = 1 }) {
  return show(`Gern! Ihr Warenkorb: ${contents(await api('hinzufuegen', { id, quantity }))}`);
}

async function toCheckout(_, { signal } = {}) {
  const cart = await api('warenkorb');
  if (!cart.rows.length) throw new Error('Ihr Warenkorb ist leer.');
  if (!$('#rueckfrage').hidden) throw new Error('Die Rückfrage ist noch offen.');
  $('#rueckfrage p').textContent = contents(cart);
  if ((await ask($('#rueckfrage'), signal)) !== 'ja') throw new Error('Sie haben den Gang zur Kasse abgebrochen.');
  return show(`Sie sind an der Kasse. Bestätigt haben Sie: ${contents(cart)}`, '/kasse');
}

async function order({ bestellnummer }) {
  const { id, rows, sum, postage, total } = await api(`bestellung?${new URLSearchParams({ id: bestellnummer })}`);
  const amounts = `Zwischensumme: ${sum}, Versand: ${postage}, Gesamtbetrag: ${total} inkl. MwSt.`;
  return show(
    `Bestellung ${id}, aufgegeben über Ihren Assistenten: ${rows.join('; ')}. ${amounts}`,
    `/bestellungen/${id}`,
  );
}

function register(name, description, annotations, run, properties = {}) {
  const required = Object.keys(properties).filter((key) => !('default' in properties[key]));
  const said = (text) => ({ content: [{ type: 'text', text }] });
  const execute = (input, options) =>
    run(input, options).then(said, ({ message }) => ({ ...said(message), isError: true }));
  const inputSchema = { type: 'object', properties, required };
  document.modelContext?.registerTool({ name, description, annotations, inputSchema, execute });
}

function signedIn() {
  $('#anmeldung').hidden = true;
  $('#konto').hidden = true;
  show('Schön, dass Sie wieder da sind!');
  const reads = { readOnlyHint: true };
  register('artikel_suchen', 'Durchsucht das Sortiment nach Tee und Zubehör.', reads, find, {
    suchbegriff: { type: 'string', description: 'Wonach gesucht wird', examples: ['Tee'], default: '' },
  });
  register('in_den_warenkorb', 'Legt einen Artikel in den Warenkorb.', {}, add, {
    artikelnummer: { type: 'string', description: 'Die Art.-Nr. aus der Suche' },
    stückzahl: { type: 'integer', description: 'Wie viele', minimum: 1, default: 1 },
  });
  register(
    'zur_kasse',
    'Geht nach einer Rückfrage mit dem Warenkorb zur Kasse.',
    { consequentialHint: true },
    toCheckout,
  );
  register('bestellung_anzeigen', 'Zeigt eine aufgegebene Bestellung an.', reads, order, {
    bestellnummer: { type: 'string', description: 'Die Nummer aus der Bestellbestätigung' },
  });
}

$('#konto').onclick = () => {
  $('#anmeldung').hidden = false;
};
$('#anmeldung').onsubmit = (event) => {
  event.preventDefault();
  api('anmeldung', Object.fromEntries(new FormData(event.target))).then(signedIn, ({ message }) => show(message));
};
api('warenkorb').then(signedIn, () => find({}));
localStorage.einwilligung ??= await ask($('#cookies'));
