import { Suspense, useEffect, useLayoutEffect, type ComponentType } from 'react';
import { palettes } from '../../figures/parts/look';
import { useView, type ViewName } from '../../state/view';
import { Explore } from '../explore/Explore';
import { OpeningLine } from '../explore/OpeningLine';
import { later } from '../shared/later';
import { useScheme } from '../shared/theme';
import { Notices } from './Notices';
import { WithDataset, WithImports } from './Prerequisites';
import { ProtocolBanner } from './ProtocolBanner';
import { SafetyNet } from './SafetyNet';
import { TopBar, viewTitles } from './TopBar';
import { WithAnalysis } from './WithAnalysis';
import css from './shell.module.css';

/** Each view, and what it waits for: trained models, a dataset, or nothing. */
const views: Record<ViewName, { View: ComponentType; needs?: 'analysis' | 'dataset' }> = {
  explore: { View: Explore, needs: 'analysis' },
  population: {
    View: later(async () => (await import('../population/Population')).Population),
    needs: 'analysis',
  },
  items: { View: later(async () => (await import('../items/Items')).Items), needs: 'dataset' },
  results: { View: later(async () => (await import('../results/Results')).Results), needs: 'dataset' },
  papers: { View: later(async () => (await import('../papers/Papers')).Papers), needs: 'dataset' },
  cases: { View: later(async () => (await import('../cases/Cases')).Cases), needs: 'analysis' },
  try: { View: later(async () => (await import('../try/TryIt')).TryIt), needs: 'dataset' },
  learn: { View: later(async () => (await import('../learn/Learn')).Learn) },
  data: { View: later(async () => (await import('../data/Data')).Data) },
};

const DropZone = later(async () => (await import('../data/DropZone')).DropZone);

export function App() {
  const view = useView((state) => state.view);
  const embedded = useView((state) => Boolean(state.embed));
  const scheme = useScheme();
  useLayoutEffect(() => {
    const { style } = document.documentElement;
    style.colorScheme = scheme;
    for (const [name, colour] of Object.entries(palettes[scheme])) style.setProperty(`--${name}`, colour);
  }, [scheme]);

  // Its selectors would slow every redraw of an ordinary page.
  useEffect(() => void (embedded && import('../share/embed')), [embedded]);

  const { View, needs } = views[view];
  const content = (
    <Suspense>
      <View />
    </Suspense>
  );
  return (
    <div className={css.app} data-embedded={embedded || undefined}>
      <title>{`${viewTitles[view]} · Tangency`}</title>
      {!embedded && <TopBar />}
      {!embedded && needs && view !== 'papers' && view !== 'try' && <ProtocolBanner />}
      <main>
        <h1 className="unseen">{viewTitles[view]}</h1>
        {view === 'explore' && !embedded && <OpeningLine />}
        <SafetyNet resetKey={view}>
          {needs ? (
            <WithDataset>
              <WithImports>
                {needs === 'analysis' ? <WithAnalysis>{content}</WithAnalysis> : content}
              </WithImports>
            </WithDataset>
          ) : (
            content
          )}
        </SafetyNet>
      </main>
      <Notices />
      <SafetyNet>
        <Suspense>
          <DropZone />
        </Suspense>
      </SafetyNet>
    </div>
  );
}
