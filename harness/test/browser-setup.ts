import { ensureBrowser } from '../src/assistant/browser/find.ts';

// Once, before the tests: their workers would otherwise each try to install it.
ensureBrowser();
