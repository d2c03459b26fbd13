import type { Offer } from '../../src/features/studio/offer.ts';
import type { View } from '../../src/features/studio/view.ts';
import type { Act } from './server.ts';

/** What each panel of the controls is given. */
export interface PanelProps {
  view: View;
  catalogue: Offer;
  act: Act;
  busy: boolean;
}
