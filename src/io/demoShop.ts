import { cross, cumsum, bisectRight, range } from 'd3';
import type { Dataset } from '../core/data/dataset';
import { seeded, shuffle, type Rng } from '../core/random';
import { buildDataset } from './read/building/buildDataset';
import type { DataRow } from './read/building/rowStore';

/** Each category's product lines, its kinds of product, and the week of the year in which it sells best. */
const categories = {
  Kitchen: [
    'Copper Maple Enamel Slate Rustic Nordic',
    'Kettle Skillet Grater Teapot Ladle Mortar Whisk Tureen',
    48,
  ],
  Garden: [
    'Meadow Willow Terrace Fern Orchard Clover',
    'Trowel Planter Shears Trellis Lantern Sieve Hose Cloche',
    17,
  ],
  Camping: [
    'Ridge Tundra Canyon Fjord Alpine Dune',
    'Tent Stove Hammock Flask Rucksack Compass Tarp Torch',
    27,
  ],
  Stationery: [
    'Indigo Linen Vellum Graphite Marbled Sepia',
    'Notebook Pen Inkwell Easel Planner Ruler Stamp Folio',
    35,
  ],
  Music: [
    'Velvet Brass Echo Rosewood Tempo Harbour',
    'Ukulele Metronome Tuner Harmonica Drum Capo Flute Kalimba',
    7,
  ],
  Games: [
    'Pocket Giant Pirate Cosmic Wooden Midnight',
    'Chess Dominoes Jigsaw Marbles Dice Skittles Maze Cards',
    51,
  ],
} as const;
const names = Object.keys(categories);

/**
 * `category` and `line` are how much more a customer is drawn to their favourite category, and to their favourite
 * line in it. Those who follow the crowd choose by the square of a product's appeal, and have no favourites.
 */
const segments = [
  { name: 'hobbyist', share: 0.35, category: 25, line: 5, crowd: false },
  { name: 'regular', share: 0.3, category: 4, line: 2, crowd: false },
  { name: 'gift buyer', share: 0.35, category: 0, line: 0, crowd: true },
];

const CUSTOMERS = 2400;
const WEEKS = 52;
const WEEK = 7 * 86_400;
const OPENING = Date.UTC(2025, 0, 1) / 1000;

/** 1 at 0, and a half at ±1. Plain arithmetic, as `Math.exp` differs between browsers. */
const bump = (x: number) => 1 / (1 + x * x);

function inventProducts(rng: Rng) {
  const products = Object.values(categories).flatMap(([lines, kinds, season], category) =>
    cross([...lines.split(' ').entries()], kinds.split(' '), ([line, adjective], noun) => ({
      title: `${adjective} ${noun}`,
      category,
      line,
      season,
    })),
  );
  return shuffle(products, rng).map((product, rank) => {
    const launch = rng.float() < 0.35 ? 1 + rng.int(WEEKS - 3) : 0;
    const craze = launch ? launch + 4 : rng.int(WEEKS);
    const buzz = launch || rng.float() < 0.2 ? 0.16 * rng.float() * rng.float() : 0;
    const appeal = range(WEEKS).map((week) =>
      week < launch
        ? 0
        : (1 + bump((week - product.season) / 7)) / (rank + 40) + buzz * bump((week - craze) / 6),
    );
    return { ...product, id: `P${101 + rank}`, price: `${4 + rng.int(12) * (1 + rng.int(7))}.9`, appeal };
  });
}

/** A synthetic year of a shop's views, carts and purchases, with seasons, crazes and new products. */
export function demoShop(): Dataset {
  const rng = seeded(1, 'demo-shop');
  const products = inventProducts(rng);
  const segmentOf = new Map<string, string>();
  const shares = cumsum(segments, ({ share }) => share);
  const rows: DataRow[] = [];
  for (const user of range(1, CUSTOMERS + 1).map(String)) {
    const segment = segments[bisectRight(shares, rng.float())];
    segmentOf.set(user, segment.name);
    const [favourite, favouriteLine] = [rng.int(names.length), rng.int(6)];
    const taste = products.map(({ category, line }) =>
      category === favourite ? (1 + segment.category) * (line === favouriteLine ? 1 + segment.line : 1) : 1,
    );
    const joined = rng.float() < 0.5 ? 0 : rng.int(WEEKS);
    const visits = 1 + rng.int(1 + Math.round((10 * (WEEKS - joined)) / WEEKS));
    const weeks = range(visits).map(() => joined + rng.int(WEEKS - joined));
    for (const week of weeks.sort((a, b) => a - b)) {
      const odds = cumsum(
        products,
        ({ appeal }, at) => taste[at] * appeal[week] * (segment.crowd ? appeal[week] : 1),
      );
      let time = OPENING + week * WEEK + rng.int(WEEK - 3600);
      for (let views = 1 + rng.int(5); views > 0; views--) {
        const pick = bisectRight(odds, rng.float() * odds[odds.length - 1]);
        const depth = rng.float();
        const kinds = ['view', 'cart', 'purchase'].slice(0, depth < 0.35 ? 3 : depth < 0.5 ? 2 : 1);
        for (const kind of kinds)
          rows.push({ user, item: products[pick].id, value: 1, time: (time += 30 + rng.int(150)), kind });
        if (kinds.length === 3) taste[pick] *= 0.1;
      }
    }
  }
  const byProduct = (value: (product: (typeof products)[number]) => string) =>
    new Map(products.map((product) => [product.id, value(product)]));
  return buildDataset(rows, {
    name: 'Demo shop',
    synthetic: true,
    feedback: 'likes',
    titles: byProduct(({ title }) => title),
    attributes: new Map([['segment', segmentOf]]),
    itemAttributes: new Map([
      ['category', byProduct(({ category }) => names[category])],
      ['price', byProduct(({ price }) => price)],
    ]),
  });
}
