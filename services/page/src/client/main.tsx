import { render } from 'preact';
import { visit } from './actions.ts';
import { boot, onChange, update } from './state.ts';
import { syncTools } from './tools.ts';
import { Shop } from './views/shop.tsx';

const root: HTMLElement = document.getElementById('shop') ?? document.body;

document.title = boot.shopName;
onChange(() => render(<Shop />, root));
onChange(syncTools);
addEventListener('popstate', () => visit());
visit();
if (boot.error) update({ error: boot.error });
