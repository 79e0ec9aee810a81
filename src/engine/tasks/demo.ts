import { job } from '../runtime/task';

export const demo = job('demo', 'Inventing the demo', {});
