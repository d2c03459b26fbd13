import { html, raw } from 'hono/html';

export type Html = ReturnType<typeof html>;

const STYLE = `
:root { color-scheme: light dark; font-size: clamp(100%, 1.05vw, 150%);
  --paper: light-dark(#faf7f1, #171a17); --accent: light-dark(#2d6142, #93cfa6) }
* { box-sizing: border-box }
body { max-width: 30rem; margin: 12vh auto; padding: 0 1rem; background: var(--paper); color: light-dark(#222a23, #ebeee8);
  font: 1rem/1.5 -apple-system, "Segoe UI", Roboto, "Liberation Sans", sans-serif }
main { padding: 1.5rem; border: 1px solid light-dark(#e2ddd1, #384038); border-radius: .9rem; background: light-dark(#fff, #212521) }
h1 { margin: 0; font: 600 1.7rem/1.2 "Iowan Old Style", Palatino, Georgia, "Liberation Serif", serif; text-wrap: balance }
label, input { display: block; width: 100% }
label { margin: 1rem 0 }
input { margin-top: .4rem }
input, button { padding: .6rem 1rem; border: 1px solid light-dark(#8f8b7b, #748074); border-radius: .5rem;
  background: none; color: inherit; font: inherit }
button { margin-right: .4rem; border-color: var(--accent); color: var(--accent); font-weight: 600; cursor: pointer }
button:first-of-type { background: var(--accent); color: var(--paper) }
:focus-visible { outline: 2px solid var(--accent); outline-offset: 2px }
p { overflow-wrap: anywhere }
strong { display: inline-block }
small { opacity: .75 }
p:not(:has(~ :not(script, [hidden]))) { margin-bottom: 0 }
[role=alert] { padding-left: .6rem; border-left: 4px solid #c33 }`;

/** A whole document of one question or one statement, such as a party shows the buyer on the way through a protocol. */
export function smallPage(title: string, content: Html): Html {
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<link rel="icon" href="data:,">
<style>${raw(STYLE)}</style>
</head>
<body><main><h1>${title}</h1>${content}</main></body>
</html>`;
}
