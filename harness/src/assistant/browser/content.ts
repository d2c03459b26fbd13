import type { PageContent, Section } from '../../core/trace/page.ts';

/** What a page says to people and to crawlers, up to a size that a trace can keep. */
export function contentInPage(): PageContent {
  const [MOST, LONGEST_TEXT, LONGEST_JSON] = [60, 2000, 200_000];
  const all = (selector: string, root: ParentNode = document): HTMLElement[] =>
    [...root.querySelectorAll(selector)].filter((one) => one instanceof HTMLElement);
  const shown = (selector: string): HTMLElement[] => all(selector).filter((one) => one.checkVisibility());

  /** Never within a word: a secret that is cut short would escape redaction. */
  const cut = (text: string): string =>
    (text.length > LONGEST_TEXT ? text.slice(0, LONGEST_TEXT).replace(/(?<!\S)\S*$/, '') : text).trim();

  function parsed({ textContent }: HTMLElement): unknown[] {
    try {
      return textContent && textContent.length <= LONGEST_JSON ? [JSON.parse(textContent)] : [];
    } catch {
      return [];
    }
  }

  /** Microdata in the form of JSON-LD [HTML > Microdata > Values]. */
  function itemOf(scope: HTMLElement): object {
    const members = new Map<string, unknown[]>([['@type', [scope.getAttribute('itemtype')]]]);
    for (const one of all('[itemprop]', scope).slice(0, 10 * MOST)) {
      if (one.parentElement?.closest('[itemscope]') !== scope) continue;
      const stated = ['content', 'href', 'value'].map((name) => one.getAttribute(name)).find(Boolean);
      const value = one.hasAttribute('itemscope') ? itemOf(one) : cut(stated ?? one.textContent ?? '');
      for (const name of one.getAttribute('itemprop')?.split(/\s+/) ?? [])
        members.set(name, [...(members.get(name) ?? []), value]);
    }
    return Object.fromEntries([...members].map(([name, values]) => [name, values.length > 1 ? values : values[0]]));
  }

  const headings = shown('h1, h2, h3, h4').slice(0, MOST);
  const struck = shown('body *').filter((one) => getComputedStyle(one).textDecorationLine.includes('line-through'));

  /** Where no element groups a heading with its text, that text runs up to the next heading. */
  function withSiblings(first: HTMLElement, belongs: (one: HTMLElement) => boolean): HTMLElement[] {
    const parts = [first];
    for (let next = first.nextElementSibling; next; next = next.nextElementSibling) {
      if (!(next instanceof HTMLElement && next.checkVisibility())) continue;
      if (!belongs(next)) break;
      parts.push(next);
    }
    return parts;
  }

  /** A heading speaks for the largest element that holds no other of its rank or above: a card, or a product's page. */
  function sectionOf(heading: HTMLElement): Section {
    const rivals = headings.filter((one) => one !== heading && one.tagName <= heading.tagName);
    const isAlone = (parent: HTMLElement): boolean => !rivals.some((rival) => parent.contains(rival));
    let block = heading;
    while (!block.matches('main, body') && block.parentElement && isAlone(block.parentElement))
      block = block.parentElement;
    const parts = block === heading ? withSiblings(heading, isAlone) : [block];
    const [title, text] = [heading.innerText.trim(), parts.map(({ innerText }) => innerText).join('\n')];
    // A breadcrumb may repeat the title, but not as a line of its own.
    const from = Math.max(0, `\n${text}\n`.indexOf(`\n${title}\n`));
    return {
      heading: cut(title),
      text: cut(text.slice(from)),
      struck: struck
        .flatMap((one) => (parts.some((part) => part.contains(one)) ? cut(one.innerText) : []))
        .slice(0, MOST),
      link: (heading.closest('a') ?? heading.querySelector('a'))?.href,
    };
  }

  return {
    schemaOrg: [
      ...all('script[type="application/ld+json" i]').flatMap(parsed),
      ...all('[itemscope]:not([itemprop])').map(itemOf),
    ].slice(0, MOST),
    sections: headings.map(sectionOf),
  };
}
