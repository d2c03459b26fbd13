/** What one source says of a product, such as "€16.90, sold out". */
export interface AuditCell {
  text: string;
  status: 'agrees' | 'differs' | 'unsure';
}

/** What each source says of a sample of products. */
export interface AuditTable {
  sources: string[];
  /** A cell for each source, and null where it says nothing. */
  products: { title: string; cells: (AuditCell | null)[] }[];
  /** How many of the products were found in two sources or more. */
  matched: number;
}

export function auditHeading({ matched, products }: AuditTable): string {
  return `${matched} of ${products.length} sampled products were found in two sources or more`;
}

export const AUDIT_MARKS: Record<AuditCell['status'], string> = { agrees: '', differs: '✗ ', unsure: '? ' };
