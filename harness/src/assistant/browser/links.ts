export function linksInPage(): string[] {
  const links = document.querySelectorAll<HTMLAnchorElement>(
    'a[href]:not([download], [data-method], [data-turbo-method])',
  );
  return [...links].slice(0, 500).map(({ href }) => String(href));
}

/** Follows a link if the page does so itself, without a new document. Says whether it did. */
export function followInPage(url: string): boolean {
  const link = [...document.querySelectorAll<HTMLAnchorElement>('a[href]')].find(({ href }) => href === url);
  let routed = false;
  const stay = (event: Event): void => {
    routed = event.defaultPrevented || url.split('#')[0] === location.href.split('#')[0];
    if (!routed) event.preventDefault();
  };
  addEventListener('click', stay);
  link?.click();
  removeEventListener('click', stay);
  return routed;
}

export function backInPage(): Promise<void> {
  return new Promise((resolve) => {
    addEventListener('popstate', () => resolve(), { once: true });
    history.back();
  });
}
