import { cross, range, sum } from 'd3';
import { seeded, shuffle, type Rng } from '../core/random';
import type { Dataset } from '../core/data/dataset';
import { buildDataset } from './read/building/buildDataset';

/** Each taste group's films are named from its own words, so a list shows its taste at a glance. */
const genres = {
  'science fiction': [
    'Last Silent Outer Frozen Seventh Hollow Binary Drifting',
    'Orbit Signal Nebula Android Comet Colony Reactor Moon',
  ],
  mystery: [
    'Missing Crooked Poisoned Midnight Forged Locked Second Foggy',
    'Alibi Witness Ledger Motive Inquest Cipher Heir Verdict',
  ],
  romance: [
    'Summer Borrowed Tender Almost Parisian Autumn Secret Belated',
    'Letters Waltz Promise Vows Serenade Picnic Roses Duet',
  ],
  comedy: [
    'Accidental Runaway Wrong Soggy Spare Unlucky Amateur Tipsy',
    'Uncle Llama Mayor Wedding Plumber Banquet Tuba Intern',
  ],
  adventure: [
    'Sunken Iron Amber Savage Golden Uncharted Scarlet Roaring',
    'Compass Reef Caravan Summit Galleon Canyon Idol Rapids',
  ],
  horror: [
    'Pale Creeping Buried Hungry Withered Nameless Ashen Restless',
    'Cellar Marsh Lodger Crypt Orchard Doll Chapel Attic',
  ],
};
const tastes = Object.keys(genres);
const genreNames = tastes.map((taste) => taste[0].toUpperCase() + taste.slice(1));
const userCount = 600;

function inventFilms(rng: Rng) {
  const films = Object.values(genres).flatMap(([adjectives, nouns], genre) =>
    cross(adjectives.split(' '), nouns.split(' '), (adjective, noun) => ({
      title: `${adjective} ${noun}`,
      genre,
    })),
  );
  return shuffle(films, rng).map((film, rank) => ({
    ...film,
    id: String(rank + 1),
    // Zipf's law gives the long tail.
    popularity: 1 / (rank + 8),
    quality: 0.35 * rng.normal() + 20 / (rank + 40),
    mood: rng.normal(),
  }));
}

/** A synthetic film dataset with six taste groups, a long tail, and histories from a few ratings to over a hundred. */
export function demoDataset(): Dataset {
  const rng = seeded(1, 'demo');
  const films = inventFilms(rng);
  const taste = new Map<string, string>();
  const rows = range(1, userCount + 1).flatMap((number) => {
    const user = String(number);
    const [favourite, second] = [rng.int(tastes.length), rng.int(tastes.length)];
    const strength = rng.float() < 0.25 ? 0 : 0.4 + 0.6 * rng.float();
    const [generosity, mood] = [0.35 * rng.normal(), 0.25 * rng.normal()];
    const affinity = (genre: number) =>
      strength * (Number(genre === favourite) + 0.45 * Number(genre === second));
    taste.set(user, strength ? `${tastes[favourite]} fan` : 'mainstream');
    const appeal = films.map(({ popularity, genre }) => popularity * (1 + 14 * affinity(genre)));
    let total = sum(appeal);
    const draw = rng.float();
    return range(Math.round(7 + 40 * draw + 110 * draw * draw * draw)).map(() => {
      let pick = 0;
      for (let ticket = rng.float() * total; ticket >= appeal[pick]; pick++) ticket -= appeal[pick];
      total -= appeal[pick];
      appeal[pick] = 0;
      const film = films[pick];
      const liking =
        2.95 + generosity + film.quality + 1.1 * affinity(film.genre) + mood * film.mood + 0.6 * rng.normal();
      return { user, item: film.id, value: Math.max(1, Math.min(5, Math.round(liking))) };
    });
  });
  return buildDataset(rows, {
    name: 'Demo films',
    synthetic: true,
    titles: new Map(films.map(({ id, title }) => [id, title])),
    attributes: new Map([['taste', taste]]),
    itemAttributes: new Map([['genres', new Map(films.map(({ id, genre }) => [id, genreNames[genre]]))]]),
  });
}
