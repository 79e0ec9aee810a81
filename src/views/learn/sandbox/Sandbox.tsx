import { useState, type DragEvent } from 'react';
import { droppedFiles } from '../../data/droppedFiles';
import { OpenButton } from '../../data/OpenButton';
import { examples, figureFive } from '../examples';
import { MarketSandbox } from '../market/MarketSandbox';
import { openMarketFile, openSyntheticMarket, synthetic } from '../market/state';
import { ItemSandbox } from './ItemSandbox';
import { openExample, sandbox } from './state';
import css from './sandbox.module.css';

/** Here a dropped file is a market, not a dataset. */
function takeFiles(event: DragEvent): void {
  if (!event.dataTransfer.types.includes('Files')) return;
  event.preventDefault();
  if (event.type === 'drop') void droppedFiles(event.dataTransfer).then(openMarketFile);
}

export function Sandbox() {
  const { market } = sandbox.use();
  // A fresh start gets fresh axes.
  const [starts, setStarts] = useState(0);
  return (
    <div className={css.sandbox} onDragOver={takeFiles} onDrop={takeFiles}>
      <h2 className="unseen">Sandbox</h2>
      <div className={`row ${css.starts}`} role="group" aria-label="Start from">
        <span className="aside">Start from</span>
        {Object.entries(examples).map(([name, scene]) => (
          <button
            key={name}
            type="button"
            onClick={() => {
              openExample(scene, scene === figureFive);
              setStarts(starts + 1);
            }}
          >
            {name}
          </button>
        ))}
        <button type="button" onClick={() => openSyntheticMarket('frontier')}>
          {synthetic.name}
        </button>
        <OpenButton className="" onPick={openMarketFile}>
          Open a market file…
        </OpenButton>
      </div>
      {market ? <MarketSandbox key={market.id} choice={market} /> : <ItemSandbox key={starts} />}
    </div>
  );
}
