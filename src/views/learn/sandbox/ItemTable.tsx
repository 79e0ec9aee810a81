import { format, mean } from 'd3';
import { namedPortfolios, type Showing } from '../../../figures/learn/namedPortfolios';
import { factorOf, unitOf } from '../../../figures/learn/planeLayout';
import { Icon, IconButton } from '../../shared/controls/Icon';
import { Table, type Column } from '../../shared/Table';
import { Amount } from '../controls';
import {
  itemLimits,
  limits,
  longestName,
  tidy,
  weightRange,
  withItem,
  withWeight,
  type Item,
  type Scene,
} from '../scene';
import { editSandbox, sandbox } from './state';
import css from './sandbox.module.css';

function addItem(): void {
  const { items, rho, weights } = sandbox.get().scene;
  const name = Array.from('ABCDEFGHIJ', (letter) => `Item ${letter}`).find((free) =>
    items.every((item) => item.name !== free),
  )!;
  const [mu, sigma] = (['mu', 'sigma'] as const).map((key) => mean(items, (item) => item[key])!);
  editSandbox({
    // A little riskier than the average, so that items added in a row do not hide each other.
    items: [
      ...items,
      { name, mu: tidy(mu, 3), sigma: Math.min(limits.sigma[1], tidy(sigma * (1 + items.length / 20), 3)) },
    ],
    rho: [...rho, items.map(() => 0)],
    weights: [...weights, 0],
  });
}

function removeItem(k: number): void {
  const { scene } = sandbox.get();
  const { items, rho } = scene;
  editSandbox({
    items: items.toSpliced(k, 1),
    rho: rho.toSpliced(k, 1).map((row) => row.toSpliced(k, 1)),
    weights: withWeight(scene, k, 0).weights.toSpliced(k, 1),
    typed: undefined,
  });
}

/** A weight that is typed is also shown. */
function setWeight(k: number, value: number): void {
  const { scene, layers } = sandbox.get();
  sandbox.set({
    scene: { ...scene, ...withWeight(scene, k, value) },
    layers: layers.includes('mix') ? layers : [...layers, 'mix'],
  });
}

const change = (k: number, to: Partial<Item>) => editSandbox(withItem(sandbox.get().scene, k, to));

function columnsOf({ items, weights, money, short }: Scene, optimum: number[] | undefined): Column<number>[] {
  const moment = (key: 'mu' | 'sigma', title: string): Column<number> => ({
    key,
    title,
    value: (k) => items[k][key],
    cell: (k) => (
      <Amount
        label={`${title} of ${items[k].name}`}
        value={items[k][key]}
        range={limits[key]}
        factor={factorOf(money)}
        onChange={(value) => change(k, { [key]: value })}
      />
    ),
  });
  return [
    { key: 'number', title: 'Number', head: <span className="unseen">Number</span>, value: (k) => k + 1 },
    {
      key: 'name',
      title: 'Name',
      words: true,
      value: (k) => items[k].name,
      cell: (k) => (
        <textarea
          rows={1}
          aria-label={`Name of item ${k + 1}`}
          value={items[k].name}
          title={items[k].name}
          maxLength={longestName}
          onChange={({ target }) => change(k, { name: target.value.replaceAll('\n', '') })}
        />
      ),
    },
    moment('mu', 'Reward'),
    moment('sigma', 'Risk'),
    {
      key: 'mix',
      title: 'Your mix',
      value: (k) => weights[k],
      cell: (k) => (
        <Amount
          label={`Your weight of ${items[k].name}`}
          value={weights[k]}
          range={weightRange(short)}
          share
          onChange={(value) => setWeight(k, value)}
        />
      ),
    },
    {
      key: 'optimum',
      title: 'Optimum',
      className: 'accent',
      value: (k) => (optimum ? format('.3f')(optimum[k]) : ''),
    },
    {
      key: 'remove',
      title: 'Remove',
      head: <span className="unseen">Remove</span>,
      value: () => '',
      cell: (k) => (
        <IconButton
          icon="close"
          label={`Remove ${items[k].name}`}
          disabled={items.length <= itemLimits[0]}
          onClick={() => removeItem(k)}
        />
      ),
    },
  ];
}

export function ItemTable({ scene, showing }: { scene: Scene; showing: Showing }) {
  const { items, money } = scene;
  const { optimum } = namedPortfolios({ ...showing, layers: ['optimum'] });
  return (
    <section aria-label="Items">
      <div className="row spread">
        <h3>
          Items <span className="aside">in {unitOf(money)}; drag them, or type</span>
        </h3>
        <button type="button" className="quiet" disabled={items.length >= itemLimits[1]} onClick={addItem}>
          <Icon name="plus" /> Add an item
        </button>
      </div>
      <Table
        label="Table of items"
        className={css.itemTable}
        columns={columnsOf(scene, optimum?.weights)}
        rows={[...items.keys()]}
      />
    </section>
  );
}
