import { useShallow } from 'zustand/shallow';
import { withItem } from '../scene';
import { useSolvedItems } from '../useSolvedItems';
import { LayeredPlane, offeredLayers } from './LayeredPlane';
import { Correlations } from './Correlations';
import { ItemTable } from './ItemTable';
import { Portfolios } from './Portfolios';
import { editSandbox, sandbox } from './state';
import css from './sandbox.module.css';

/** Two to ten items that the reader makes up. */
export function ItemSandbox() {
  const { scene, layers } = sandbox.use();
  const { frontiers, repaired } = useSolvedItems(scene);
  const offered = offeredLayers(layers, scene.money, false);
  const showing = { ...scene, frontiers, layers: offered.filter((layer) => layers.includes(layer)) };
  const names = useShallow((same: string[]) => same)(frontiers.names);
  const remark = repaired
    ? 'The correlations given are impossible, so the nearest possible ones are drawn.'
    : undefined;
  return (
    <>
      <LayeredPlane
        showing={showing}
        edit={editSandbox}
        offered={offered}
        layers={layers}
        onLayers={(chosen) => sandbox.set({ layers: chosen })}
        subject={String(scene.money)}
        onItem={(k, change) => editSandbox(withItem(scene, k, change))}
        remark={remark}
        caption={remark && `Reward and risk. ${remark}`}
      />
      <div className={css.editors}>
        <ItemTable scene={scene} showing={showing} />
        <Correlations names={names} rho={scene.rho} nearest={repaired ? frontiers.correlation : undefined} />
        <Portfolios showing={showing} />
      </div>
    </>
  );
}
