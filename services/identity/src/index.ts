export { createIdentityApp } from './app.ts';
export { businessMetadata } from './metadata.ts';
