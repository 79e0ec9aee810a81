import { mean, range } from 'd3';
import { factorOf, unitOf } from '../../../figures/learn/showing';
import { Icon, IconButton } from '../../shared/controls/Icon';
import { Table } from '../../shared/Table';
import { Amount } from '../controls';
import {
  clamp,
  itemLimits,
  limits,
  longestName,
  tidy,
  withItem,
  withWeight,
  type Item,
  type Scene,
  type StageProps,
} from '../scene';
import css from './sandbox.module.css';
import { column, Titled, weightColumns } from './tables';

function withNewItem({ items, rho, weights }: Scene): Partial<Scene> {
  const names = Array.from('ABCDEFGHIJ', (letter) => `Item ${letter}`);
  const name = names.find((free) => items.every((item) => item.name !== free))!;
  const mu = tidy(
    mean(items, (item) => item.mu)!,
    3,
  );
  // A little riskier than the average, so that items added in a row do not hide each other.
  const sigma = clamp(tidy(mean(items, (item) => item.sigma)! * (1 + items.length / 20), 3), limits.sigma);
  return {
    items: [...items, { name, mu, sigma }],
    rho: [...rho, items.map(() => 0)],
    weights: [...weights, 0],
  };
}

const withoutItem = (scene: Scene, k: number): Partial<Scene> => ({
  items: scene.items.toSpliced(k, 1),
  rho: scene.rho.toSpliced(k, 1).map((row) => row.toSpliced(k, 1)),
  weights: withWeight(scene, k, 0).weights.toSpliced(k, 1),
  typed: undefined,
});

export function ItemTable(stage: StageProps) {
  const { items, money, edit } = stage;
  const change = (k: number, to: Partial<Item>) => edit(withItem(stage, k, to));
  const name = (k: number) => (
    <textarea
      rows={1}
      aria-label={`Name of item ${k + 1}`}
      value={items[k].name}
      maxLength={longestName}
      onChange={({ target }) => change(k, { name: target.value.replaceAll('\n', '') })}
    />
  );
  const moment = (key: 'mu' | 'sigma', title: string) =>
    column(title, (k) => (
      <Amount
        label={`${title} of ${items[k].name}`}
        value={items[k][key]}
        range={limits[key]}
        factor={factorOf(money)}
        onChange={(value) => change(k, { [key]: value })}
      />
    ));
  const remove = (k: number) => (
    <IconButton
      icon="close"
      label={`Remove ${items[k].name}`}
      disabled={items.length <= itemLimits[0]}
      onClick={() => edit(withoutItem(stage, k))}
    />
  );
  const columns = [
    { ...column('Number', (k) => k + 1), head: <span className="unseen">Number</span> },
    { ...column('Name', name), words: true },
    moment('mu', 'Reward'),
    moment('sigma', 'Risk'),
    ...weightColumns(stage, ['optimum', 'sharpe'], 1),
    { ...column('Remove', remove), head: <span className="unseen">Remove</span> },
  ];
  const add = (
    <button
      type="button"
      className="quiet"
      disabled={items.length >= itemLimits[1]}
      onClick={() => edit(withNewItem(stage))}
    >
      <Icon name="plus" /> Add an item
    </button>
  );
  return (
    <Titled title="Items" note={`in ${unitOf(money)}; drag them, or type`} tools={add}>
      <Table label="Table of items" className={css.itemTable} columns={columns} rows={range(items.length)} />
    </Titled>
  );
}
