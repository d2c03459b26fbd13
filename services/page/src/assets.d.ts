export const script: string;
export const styles: string;
export const embeddedScript: string;
export const embeddedStyles: string;
