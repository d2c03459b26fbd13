import type { Message } from '@seamline/protocols/ucp/model/primitives';
import { clip } from './wording.ts';

/** A notice that has to stay in view beside its subject, with its image and its link [checkout > Warning Presentation]. */
export interface Disclosure {
  content: string;
  image_url?: string;
  url?: string;
}

const MOST = 10;
const LONGEST = 2000;
const WEB = /^https?:\/\//;
const IMAGE = /^(https?:\/\/|data:image\/)/;

export function isDisclosure(message: Message): message is Extract<Message, { type: 'warning' }> {
  return message.type === 'warning' && message.presentation === 'disclosure';
}

/** The URL as a browser reads it, if it is of that kind. */
function safe(text: string | undefined, kind: RegExp): string | undefined {
  const href = URL.parse(text ?? '')?.href;
  return href && kind.test(href) ? href : undefined;
}

export function disclosuresAt(
  messages: readonly Message[],
  isHere: (path?: string) => boolean,
): Disclosure[] | undefined {
  const here = messages.filter(isDisclosure).filter(({ path }) => isHere(path));
  if (here.length === 0) return undefined;
  return here.slice(0, MOST).map(({ content, image_url, url }) => ({
    content: clip(content, LONGEST),
    image_url: safe(image_url, IMAGE),
    url: safe(url, WEB),
  }));
}
