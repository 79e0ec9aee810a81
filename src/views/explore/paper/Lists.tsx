import { memo, Suspense } from 'react';
import { genreNames, genresOf } from '../../../core/data/items';
import { hitsAmong } from '../../../core/measures/measures';
import type { UserPortfolios } from '../../../core/policies/userCase';
import { sides, type Side } from '../../../core/portfolio/switch';
import type { PlottedList } from '../../../figures/plane/lists';
import { useStudy } from '../../../state/useStudy';
import { why } from '../../../state/why';
import { ListField } from '../../settings/ListField';
import { useAnalysis, usePlan } from '../../shared/analysis';
import { later } from '../../shared/later';
import { RankedList } from '../../shared/RankedList';
import css from '../explore.module.css';

const Why = memo(later(async () => (await import('../Why')).Why));

interface ListsProps {
  lists: PlottedList[];
  user: number;
  userPortfolios: UserPortfolios;
  lit: string | undefined;
  onLight: (key: string | undefined) => void;
}

/** The two lists as they are ranked at the shared b, and why the item that was chosen is there. */
export function Lists({ lists, user, userPortfolios, ...lighting }: ListsProps) {
  const { study, heldOut } = useAnalysis();
  const { b } = usePlan();
  const { itemIds, userIds } = study.dataset;
  const genres = genresOf(study.dataset);
  const asked = why.use();
  const { side: askedSide = 'personalized' } = asked;
  const { items } = userPortfolios[askedSide];
  const chosen =
    asked.user === userIds[user] ? Array.from(items).findIndex((item) => itemIds[item] === asked.item) : -1;
  function choose(side: Side, position: number) {
    const again = side === askedSide && position === chosen;
    why.set({
      user: userIds[user],
      side,
      item: again ? undefined : itemIds[userPortfolios[side].items[position]],
    });
  }
  return (
    <>
      <div className={css.lists}>
        {sides.map((side, k) => (
          <RankedList
            key={side}
            list={lists[k]}
            b={b}
            chooser={<ListChooser side={side} />}
            hits={hitsAmong(heldOut, user, userPortfolios[side].items)}
            notes={genres && Array.from(userPortfolios[side].items, (item) => genreNames(genres, item))}
            chosen={side === askedSide ? chosen : undefined}
            onChoose={(position) => choose(side, position)}
            {...lighting}
          />
        ))}
      </div>
      <Suspense>
        {chosen < 0 ? (
          <p className="aside">Click an item to see why it is there. ↑↓ are places moved by its weight.</p>
        ) : (
          <Why user={user} item={items[chosen]} side={askedSide} />
        )}
      </Suspense>
    </>
  );
}

/** It shows what was chosen, also while that is still being trained. */
const ListChooser = memo(function ListChooser({ side }: { side: Side }) {
  const label = side === 'personalized' ? 'Model of the personalized list' : 'List to compare it with';
  return <ListField study={useStudy()!} side={side} label={label} hideLabel />;
});
