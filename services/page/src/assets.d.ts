export const script: string;
export const styles: string;
