import { ensureBrowser } from '../src/drivers/browser/find.ts';

export default function setup() {
  ensureBrowser();
}
