import type { Offer } from '../../src/features/studio/offer.ts';
import type { View } from '../../src/features/studio/view.ts';

/** What each panel of the controls is given. */
export interface PanelProps {
  view: View;
  catalogue: Offer;
}
