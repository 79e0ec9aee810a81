import { job } from '../runtime/task';

export const demo = (id: string) => job('demo', 'Inventing the demo', { id });
