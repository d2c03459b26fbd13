import { ensureBrowser } from '../src/assistant/browser/find.ts';

export default function setup() {
  ensureBrowser();
}
