import type { Mishap } from '../../core/trace/page.ts';
import type { Notes } from './witness.ts';

export interface Inspection extends Omit<Notes, 'note' | 'noteError'> {
  text: string;
  secureContext: boolean;
  trials: string[];
  totals: string[];
  /** Whether the page may have left work for later since it was last inspected. */
  later: boolean;
}

/** Reads the witness's notes and the document. It first lets the page finish the work that is due. */
export async function inspectInPage(): Promise<Inspection> {
  const later = await (window.seamlineLater?.() ?? new Promise<boolean>((resolve) => setTimeout(resolve, 0, true)));
  // Registration is asynchronous, and a listing waits its turn behind it.
  await Promise.resolve(Reflect.get(document.modelContext ?? {}, 'getTools')?.call(document.modelContext)).catch(
    String,
  );

  const names = new Set<string>();
  const forms: Mishap[] = [];
  for (const form of document.querySelectorAll('form[toolname], form[tooldescription]')) {
    const tool = form.getAttribute('toolname') ?? '';
    const note = (what: string, doubtful: boolean): number => forms.push({ kind: 'form', tool, what, doubtful });
    // A page may take the name away to switch a tool off.
    if (!tool) note('has a tooldescription and no toolname, so it is no tool', true);
    else if (!form.getAttribute('tooldescription')) note('has no tooldescription, so it is no tool', false);
    else if (!/^[\w.-]{1,128}$/.test(tool)) note('has a toolname that the browser refuses', false);
    else if (names.has(tool)) note('repeats the toolname of another form, and the browser skips it', true);
    else if (form.querySelector(':required:enabled:not([name])'))
      note('has a required field without a name, which no agent can fill', true);
    else if (!form.hasAttribute('toolautosubmit') && form instanceof HTMLFormElement) {
      const submits = [...form.elements].some((one) => one.matches('button:not([type]), [type=submit]'));
      if (!submits) note('has neither toolautosubmit nor a submit button, so no call can finish', true);
    }
    names.add(tool);
  }

  const { mishaps = [], looksBack = false, due = { any: 0, tools: 0 } } = window.seamlineNotes ?? {};
  const text = document.body?.innerText ?? '';
  return {
    mishaps: [...mishaps, ...forms],
    looksBack,
    due,
    later,
    text: text.trim(),
    secureContext: isSecureContext,
    trials: [...document.querySelectorAll<HTMLMetaElement>('meta[http-equiv="origin-trial" i]')].map(
      ({ content }) => content,
    ),
    totals: [...text.matchAll(/\btotal\b[^\d\n]{0,20}\n{0,2}[^\d\n]{0,5}\d[^\n]{0,30}/gi)].slice(0, 20).map(String),
  };
}
