import { bareServices } from './services.ts';

const { urls, direct, shop } = await bareServices();
console.log(JSON.stringify({ ...urls, direct, shop }));
