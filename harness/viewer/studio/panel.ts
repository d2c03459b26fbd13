import type { Catalogue } from '../../src/studio/catalogue.ts';
import type { View } from '../../src/studio/view.ts';
import type { Act } from './server.ts';

/** What each panel of the controls is given. */
export interface PanelProps {
  view: View;
  catalogue: Catalogue;
  act: Act;
  busy: boolean;
}
