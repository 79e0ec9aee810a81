import { format, mean } from 'd3';
import { memo } from 'react';
import { namedPortfolios, type Showing } from '../../../figures/learn/namedPortfolios';
import { factorOf, unitOf } from '../../../figures/learn/planeLayout';
import { Icon, IconButton } from '../../shared/Icon';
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

interface ItemCellsProps extends Pick<Scene, 'money' | 'short'> {
  k: number;
  item: Item;
  weight: number;
}

/** While one item is dragged, the fields of the others stay as they are. */
const ItemCells = memo(function ItemCells({ k, item, weight, money, short }: ItemCellsProps) {
  const change = (to: Partial<Item>) => editSandbox(withItem(sandbox.get().scene, k, to));
  return (
    <>
      <th scope="row">{k + 1}</th>
      <td>
        <textarea
          rows={1}
          aria-label={`Name of item ${k + 1}`}
          value={item.name}
          title={item.name}
          maxLength={longestName}
          onChange={({ target }) => change({ name: target.value.replaceAll('\n', '') })}
        />
      </td>
      {(['mu', 'sigma'] as const).map((key) => (
        <td key={key}>
          <Amount
            label={`${key === 'mu' ? 'Reward' : 'Risk'} of ${item.name}`}
            value={item[key]}
            range={limits[key]}
            factor={factorOf(money)}
            onChange={(value) => change({ [key]: value })}
          />
        </td>
      ))}
      <td>
        <Amount
          label={`Your weight of ${item.name}`}
          value={weight}
          range={weightRange(short)}
          share
          onChange={(value) => setWeight(k, value)}
        />
      </td>
    </>
  );
});

const RemoveCell = memo(function RemoveCell(props: { k: number; name: string; disabled: boolean }) {
  const { k, name, disabled } = props;
  return (
    <td>
      <IconButton icon="close" label={`Remove ${name}`} disabled={disabled} onClick={() => removeItem(k)} />
    </td>
  );
});

export function ItemTable({ scene, showing }: { scene: Scene; showing: Showing }) {
  const { items, weights, money, short } = scene;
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
      <table className="numbers item-table">
        <colgroup>
          <col />
          <col />
          <col span={4} />
          <col />
        </colgroup>
        <thead>
          <tr>
            <th scope="col" colSpan={2} className="text">
              Name
            </th>
            {['Reward', 'Risk', 'Your mix', 'Optimum'].map((title) => (
              <th key={title} scope="col">
                {title}
              </th>
            ))}
            <td />
          </tr>
        </thead>
        <tbody>
          {items.map((item, k) => (
            <tr key={k}>
              <ItemCells k={k} item={item} weight={weights[k]} money={money} short={short} />
              <td className="accent">{optimum && format('.3f')(optimum.weights[k])}</td>
              <RemoveCell k={k} name={item.name} disabled={items.length <= itemLimits[0]} />
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
