import './why.css';
import { memo, useState } from 'react';
import { likesOf } from '../../core/data/audience';
import { genreMix, genresOf, type Genres } from '../../core/data/items';
import { itemsOf } from '../../core/data/sparse';
import type { Rivals } from '../../core/policies/userCase';
import { sides } from '../../core/portfolio/switch';
import { all } from '../../engine/runtime/task';
import { labelOf, listOn, type Study } from '../../engine/study';
import { rankingFor } from '../../engine/tasks/reasons';
import { counted } from '../../engine/wording';
import { ShareBars, shareBarsHeight } from '../../figures/items/ShareBars';
import { formatRank } from '../../reports/reasons';
import { fresh, useTask } from '../../state/useTask';
import { PageFigure } from '../shared/PageFigure';
import { useWorkbench } from '../shared/workbench';

interface TasteProps {
  user: number;
  rivals: Rivals;
}

/** What the two lists miss of a user's taste: items, and genres. */
export const Taste = memo(function Taste(props: TasteProps) {
  const genres = genresOf(useWorkbench().study.dataset);
  return (
    <>
      <Missed key={props.user} {...props} />
      {genres && <GenreMixes {...props} genres={genres} />}
    </>
  );
});

const rankings = (study: Study, user: number) =>
  all(sides.map((side) => rankingFor(study, listOn(study, side), user)));

const firstRows = 4;

/** The held-out likes that are in neither list, the nearest miss first. */
function Missed({ user, rivals }: TasteProps) {
  const { study, heldOut } = useWorkbench();
  const { value: ranked } = fresh(useTask(rankings, study, user));
  const [whole, setWhole] = useState(false);
  const listed = new Set(sides.flatMap((side) => Array.from(rivals[side].items)));
  const missed = [...itemsOf(heldOut.likes, user)].filter((item) => !listed.has(item));
  if (!missed.length || !ranked) return null;
  const bestRank = (item: number) => Math.min(...ranked.map((ranking) => ranking.indexOf(item) + 1 || 1e9));
  missed.sort((a, b) => bestRank(a) - bestRank(b));
  return (
    <section className="missed" aria-label="Missed by both">
      <table className="numbers">
        <thead>
          <tr>
            <th className="text">
              <h3>
                Missed by both{' '}
                <span className="aside">{counted(missed.length, 'held-out like')}, and their ranks</span>
              </h3>
            </th>
            {sides.map((side) => (
              <th key={side}>
                <span className={side}>{labelOf(study, listOn(study, side))}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {missed.slice(0, whole ? undefined : firstRows).map((item) => (
            <tr key={item}>
              <th scope="row" className="clip" title={study.dataset.titles[item]}>
                {study.dataset.titles[item]}
              </th>
              {ranked.map((ranking, k) => (
                <td key={k}>{formatRank(ranking, item)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {missed.length > firstRows && (
        <button type="button" className="link" onClick={() => setWhole(!whole)}>
          {whole ? 'Show the nearest misses' : `Show all ${missed.length}`}
        </button>
      )}
    </section>
  );
}

const mostGenres = 6;

function GenreMixes({ user, rivals, genres }: TasteProps & { genres: Genres }) {
  const { study, known } = useWorkbench();
  const mixes = [itemsOf(likesOf(known), user), ...sides.map((side) => Array.from(rivals[side].items))].map(
    (items) => genreMix(genres, items),
  );
  const [liked, ...listed] = mixes;
  const bins = [...new Set(mixes.flatMap((mix) => [...mix.keys()]))]
    .map((genre) => ({
      name: genres.names[genre],
      likes: liked.get(genre) ?? 0,
      places: listed.map((mix) => mix.get(genre) ?? 0),
    }))
    .sort((a, b) => Math.max(b.likes, ...b.places) - Math.max(a.likes, ...a.places));
  if (!liked.size) return null;
  const shown = bins.slice(0, mostGenres).sort((a, b) => b.likes - a.likes);
  const series = sides.map((tone) => ({ tone, name: labelOf(study, listOn(study, tone)) }));
  const name = genres.noun === 'genre' ? 'Genre' : 'Category';
  return (
    <PageFigure
      id="genre-mix"
      title={`${name} mix of the user’s likes and of each list`}
      heading={
        <h3>
          {name} mix <span className="aside">of this user’s likes, and of each list</span>
        </h3>
      }
      height={shareBarsHeight(shown.length)}
      ignoresSliders
      draw={(frame) => <ShareBars frame={frame} name={name} bins={shown} series={series} />}
      data={() => ({
        columns: [name, 'Likes', ...series.map((list) => list.name)],
        rows: bins.map((bin) => [bin.name, bin.likes, ...bin.places]),
      })}
    />
  );
}
