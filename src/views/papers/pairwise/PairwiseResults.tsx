import { printedGiven } from '../../../engine/papers/kalloori/printed';
import { givenTables } from '../../../engine/papers/kalloori/table';
import { isPairs, type Study } from '../../../engine/study';
import { tunedSettings } from '../../../reports/kalloori';
import { rowNoun } from '../../../reports/wording';
import { useTask } from '../../../state/useTask';
import { NumbersTable } from '../../shared/Table';
import { WhenReady } from '../../shared/Waiting';
import { AgainstN } from './AgainstN';
import { Finding } from './Finding';
import { PaperTableSection } from './PaperTableSection';
import css from './pairwise.module.css';

/** Kalloori and Li's experiment on the open dataset. */
export function PairwiseResults({ study }: { study: Study }) {
  const outcome = useTask(givenTables, study, printedGiven);
  return (
    <div className={css.pairwise}>
      <WhenReady outcome={outcome}>
        {(tables, [shown]) => (
          <>
            <Finding tables={tables} noun={rowNoun(shown.dataset)} />
            {!isPairs(shown) && <PaperTableSection kind="ratings" tables={tables} dataset={shown.dataset} />}
            <PaperTableSection kind="pairs" tables={tables} dataset={shown.dataset} />
            <AgainstN study={shown} measures={tables[0].measures} />
            <section className="stack">
              <h2>What differs from the paper</h2>
              <ul className={css.notes}>
                <li>
                  <b>Its MPAIR and Yahoo Music data cannot be had,</b> so Tables 1 and 3 cannot be reproduced.
                  The car comparisons of Abbasnejad et al. (2013) are a public stand-in for MPAIR.
                  {isPairs(shown) &&
                    ' Table 2 needs held-out ratings, and this dataset is tested on comparisons.'}
                </li>
                <li>
                  <b>CPR trains on the cross-entropy.</b> The loss that the paper prints, (cross-entropy −
                  r)², is least when the preferred item scores 0.54 below the other. The last row shows what
                  that does.
                </li>
                <li>
                  <b>The printed ppref is no target.</b> Under its cited definition a random ranking scores
                  about 0.5, and the paper’s figures are all below 0.08.
                </li>
                <li>
                  <b>POP is added,</b> to show what needs no personal model at all.
                </li>
              </ul>
              <details>
                <summary>Settings found by Nelder–Mead</summary>
                <NumbersTable table={tunedSettings(tables)} label="Tuned settings" />
              </details>
            </section>
          </>
        )}
      </WhenReady>
    </div>
  );
}
