import type { Dataset } from '../../core/data/dataset';
import { demoDataset } from '../../io/demo';
import { demoShop } from '../../io/demoShop';
import { defineJob, Task } from '../runtime/task';

/** The id of the dataset that a first visit opens on. */
export const firstDemo = 'demo';

defineJob('demo', ({ id }: { id: string }) => (id === 'demo-shop' ? demoShop() : demoDataset()));

/** Never recalled from an earlier visit: inventing it takes less time than opening storage. */
export const demo = (id: string): Task<Dataset> =>
  new Task(
    'demo',
    { id },
    (context) => context.execute('demo', { id }, 'Inventing the demo') as Promise<Dataset>,
  );
