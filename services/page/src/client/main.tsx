import { render } from 'preact';
import { load, visit } from './navigation.ts';
import { boot, onChange, update } from './state.ts';
import { syncTools } from './tools.ts';
import { Shop } from './views/shop.tsx';

const root: HTMLElement = document.getElementById('shop') ?? document.body;

if (boot.setback) history.replaceState(null, '', boot.setback.path);
visit();
update({ error: boot.setback?.error });
onChange(() => render(<Shop />, root));
onChange(syncTools);
addEventListener('popstate', () => visit());
// Another tab may have changed the cart or the checkout meanwhile.
document.addEventListener('visibilitychange', () => document.hidden || load());
