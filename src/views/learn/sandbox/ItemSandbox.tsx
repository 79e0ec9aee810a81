import { useShallow } from 'zustand/react/shallow';
import { shownPortfolios } from '../../../figures/learn/showing';
import { stageOf, useSolvedItems } from '../scene';
import { Correlations } from './Correlations';
import { ItemTable } from './ItemTable';
import { fittingLayers, LayeredPlane } from './LayeredPlane';
import css from './sandbox.module.css';
import { editSandbox, sandbox } from './state';
import { PortfolioTable } from './tables';

/** Two to ten items that the reader makes up. */
export function ItemSandbox() {
  const { scene, layers } = sandbox.use();
  const { frontiers, repaired } = useSolvedItems(scene);
  const stage = {
    ...stageOf(scene, fittingLayers(layers, scene.money, false), frontiers),
    edit: editSandbox,
  };
  const names = useShallow((same: string[]) => same)(frontiers.names);
  const remark = repaired
    ? 'The correlations given are impossible, so the nearest possible ones are drawn.'
    : undefined;
  const caption = remark && `Reward and risk. ${remark}`;
  return (
    <>
      <LayeredPlane
        {...{ ...stage, remark, caption }}
        movable={[...names.keys()]}
        subject={`${scene.money}`}
      />
      <div className={`stack ${css.editors}`}>
        <ItemTable {...stage} />
        <Correlations names={names} rho={scene.rho} nearest={repaired ? frontiers.correlation : undefined} />
        <PortfolioTable {...stage} listed={shownPortfolios(stage)} />
      </div>
    </>
  );
}
