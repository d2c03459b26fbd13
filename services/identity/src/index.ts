export { createIdentityApp } from './app.ts';
export { businessMetadata, providersAt } from './metadata.ts';
