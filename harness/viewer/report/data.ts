import type { RunReport } from '../../src/report/model/report.ts';
import type { Overview } from '../../src/report/reporters/overview.ts';

function textOf(id: string): string {
  return document.getElementById(id)?.textContent ?? '';
}

export const overview: Overview = JSON.parse(textOf('overview'));

export async function loadRun(place: number): Promise<RunReport> {
  if (document.readyState === 'loading') await new Promise((resolve) => addEventListener('DOMContentLoaded', resolve));
  const bytes = Uint8Array.from(atob(JSON.parse(textOf(`run-${place}`))), (byte) => byte.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('deflate'))).json();
}
