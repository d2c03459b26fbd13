const TITLES: Record<string, string> = JSON.parse(document.getElementById('protocols')?.textContent ?? '{}');

export function protocolTitle(id: string): string {
  return Object.hasOwn(TITLES, id) ? (TITLES[id] ?? id) : id;
}
