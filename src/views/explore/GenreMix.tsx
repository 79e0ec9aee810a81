import { memo } from 'react';
import { likesOf } from '../../core/data/audience';
import { genreMix, genresOf } from '../../core/data/items';
import { itemsOf } from '../../core/data/sparse';
import { sides, type Side } from '../../core/portfolio/switch';
import { ShareBars, shareBarsHeight } from '../../figures/items/ShareBars';
import { sideNames } from '../../reports/wording';
import { useAnalysis } from '../shared/analysis';
import { PageFigure } from '../shared/figure/PageFigure';

const mostGenres = 6;

/** The genres of a user's likes, beside each list's. */
export const GenreMix = memo(function GenreMix({
  user,
  lists,
}: {
  user: number;
  lists: Record<Side, number[]>;
}) {
  const { study, known } = useAnalysis();
  const genres = genresOf(study.dataset);
  if (!genres) return null;
  const mixes = [
    itemsOf(likesOf(known), user),
    ...sides.map((side) => lists[side].slice(0, study.settings.n)),
  ].map((items) => genreMix(genres, items));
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
  const series = sides.map((tone) => ({ tone, name: sideNames(study)[tone] }));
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
});
